//! One call by the canonical ABI. Each check is one that wasmtime makes, in the same order and with the same message.

use wasmtime::{
    Func, Result, ValRaw, bail,
    component::__internal::wasmtime_environ::component::{MAX_FLAT_PARAMS, TypeFuncIndex},
    ensure, format_err,
};

use super::Context;

/// The parameters of a core function. It reads only as many as it has.
pub(crate) type Flat = [ValRaw; MAX_FLAT_PARAMS];

#[derive(Clone, Copy)]
pub(crate) struct Function {
    pub(super) core: Func,
    pub(super) post_return: Option<Func>,
    pub ty: TypeFuncIndex,
}

impl Function {
    /// `lift` reads the result from what the core function returned, before the guest frees it.
    #[inline(always)]
    pub fn call<T>(
        &self,
        store: &mut Context<'_>,
        mut flat: Flat,
        lift: impl FnOnce(&Context<'_>, ValRaw) -> Result<T>,
    ) -> Result<T> {
        run(store, &self.core, &mut flat)?;
        let result = lift(store, flat[0])?;
        if let Some(post_return) = &self.post_return {
            run_confined(store, post_return, &mut flat)?;
        }
        Ok(result)
    }
}

#[inline(always)]
pub(crate) fn flat<const N: usize>(parameters: [u64; N]) -> Flat {
    std::array::from_fn(|index| ValRaw::u64(parameters.get(index).copied().unwrap_or(0)))
}

#[inline(always)]
#[expect(unsafe_code, reason = "a checked call looks up the function's type each time")]
fn run(store: &mut Context<'_>, function: &Func, flat: &mut Flat) -> Result<()> {
    // SAFETY: validation lets a lifted function, an allocator and a post-return function have only numbers as parameters
    // and results, and no more than `flat` holds. Any bits are a number.
    unsafe { function.call_unchecked(store, flat) }
}

#[inline]
fn run_confined(store: &mut Context<'_>, function: &Func, flat: &mut Flat) -> Result<()> {
    store.data_mut().linear.is_confined = true;
    let ran = run(store, function, flat);
    store.data_mut().linear.is_confined = false;
    ran
}

#[inline]
pub(crate) fn memory<'a>(store: &'a Context<'_>) -> &'a [u8] {
    store.data().linear.memory.map_or(&[], |memory| memory.data(store))
}

#[inline]
pub(crate) fn memory_mut<'a>(store: &'a mut Context<'_>) -> &'a mut [u8] {
    store.data().linear.memory.map_or(&mut [], |memory| memory.data_mut(store))
}

/// A result that is returned by its address, and needs no alignment.
#[inline]
pub(crate) fn returned_bytes<const N: usize>(store: &Context<'_>, pointer: ValRaw) -> Result<[u8; N]> {
    let bytes = memory(store).get(pointer.get_u32() as usize..).and_then(<[u8]>::first_chunk);
    bytes.copied().ok_or_else(|| format_err!("pointer out of bounds of memory"))
}

/// Has the guest allocate, and gives an address at which its memory has so many bytes.
pub(crate) fn allocate(store: &mut Context<'_>, align: u32, bytes: usize) -> Result<usize> {
    let realloc = store.data().linear.realloc.ok_or_else(super::miswired)?;
    let mut flat = flat([0, 0, align.into(), u32::try_from(bytes)?.into()]);
    run_confined(store, &realloc, &mut flat)?;
    let pointer = flat[0].get_u32();
    ensure!(pointer.is_multiple_of(align), "realloc return: result not aligned");
    let place = memory(store).get(pointer as usize..).and_then(|rest| rest.get(..bytes));
    place.map(|_| pointer as usize).ok_or_else(|| format_err!("realloc return: beyond end of memory"))
}

/// Gives a guest a string. The result is its pointer and its length.
pub(crate) fn lower_text(store: &mut Context<'_>, text: &str) -> Result<[u32; 2]> {
    let pointer = allocate(store, 1, text.len())?;
    memory_mut(store)[pointer..][..text.len()].copy_from_slice(text.as_bytes());
    Ok([pointer as u32, text.len() as u32])
}

/// A guest's string. `room` is the number of bytes that may still be copied in this call, and is reduced.
pub(crate) fn text_at<'a>(memory: &'a [u8], [pointer, length]: [u32; 2], room: &mut usize) -> Result<&'a str> {
    let Some(bytes) = memory.get(pointer as usize..).and_then(|rest| rest.get(..length as usize)) else {
        bail!("string pointer/length out of bounds of memory");
    };
    let Some(left) = room.checked_sub(bytes.len()) else {
        bail!(
            "too much data is being copied between the host and the guest: \
             fuel allocated for hostcalls has been exhausted"
        );
    };
    *room = left;
    Ok(str::from_utf8(bytes)?)
}
