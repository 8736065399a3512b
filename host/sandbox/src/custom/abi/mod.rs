//! Calls a component's function with [`Packed`] values, whose types are known only at run time.
//!
//! wasmtime's own type for that, `Val`, allocates for every part and every name, which took most of a cheap game's time.
//! So this implements the traits behind its typed calls. They are outside its stable API, but the meter pins its version.
#![expect(unsafe_code, reason = "wasmtime's traits for typed calls")]

mod lift;
mod lower;
#[cfg(test)]
mod tests;

use std::mem::MaybeUninit;

use wasmtime::{
    AsContextMut, Result, ValRaw, bail,
    component::{
        __internal::{
            CanonicalAbiInfo, ComponentTypes, InstanceType, InterfaceType, LiftContext, LowerContext,
            wasmtime_environ::component::{MAX_FLAT_PARAMS, VariantInfo},
        },
        ComponentNamedList, ComponentType, Func, Lift, Lower, TypedFunc,
    },
    format_err,
};

use super::{contract::MAX_CALL_BYTES, packed::Packed};

/// For the store's own limit, which covers strings. It is above what UTF-16 takes for the largest result, so it never
/// refuses one that bout allows.
pub(super) const MAX_COPIED_BYTES: usize = 2 * MAX_CALL_BYTES;

/// A result that is of its type, has only finite floats, and is no larger than [`MAX_CALL_BYTES`].
pub(super) struct Returned {
    pub value: Packed,
    /// About its length as JSON, and the same on every machine.
    pub size: usize,
}

/// `arguments` has a value for each parameter, one after the other.
pub(super) fn call(function: Func, store: impl AsContextMut, arguments: &Packed) -> Result<Returned> {
    // SAFETY: both types follow the function's own type, whatever that is.
    unsafe { TypedFunc::<Arguments<'_>, Returned>::new_unchecked(function) }.call(store, Arguments(arguments))
}

struct Arguments<'a>(&'a Packed);

// SAFETY: this is room for the parameters of any core function, and all of it is written. A function reads only its own.
unsafe impl ComponentType for Arguments<'_> {
    type Lower = [ValRaw; MAX_FLAT_PARAMS];
    const ABI: CanonicalAbiInfo = CanonicalAbiInfo::ZERO;

    fn typecheck(_: &InterfaceType, _: &InstanceType<'_>) -> Result<()> {
        Ok(())
    }
}

// SAFETY: it stands for all parameters.
unsafe impl ComponentNamedList for Arguments<'_> {}

// SAFETY: as for `ComponentType`.
unsafe impl Lower for Arguments<'_> {
    fn linear_lower_to_flat<T>(
        &self,
        cx: &mut LowerContext<'_, T>,
        ty: InterfaceType,
        flat: &mut MaybeUninit<Self::Lower>,
    ) -> Result<()> {
        lower::arguments(cx, ty, self.0, flat.write([ValRaw::u64(0); MAX_FLAT_PARAMS]))
    }

    fn linear_lower_to_memory<T>(&self, _: &mut LowerContext<'_, T>, _: InterfaceType, _: usize) -> Result<()> {
        bail!("arguments are never part of another value")
    }
}

// SAFETY: a core function returns at most one value. It replaces the first parameter, so it is initialised in any case.
unsafe impl ComponentType for Returned {
    type Lower = ValRaw;
    const ABI: CanonicalAbiInfo = CanonicalAbiInfo::ZERO;

    fn typecheck(_: &InterfaceType, _: &InstanceType<'_>) -> Result<()> {
        Ok(())
    }
}

// SAFETY: it stands for all results.
unsafe impl ComponentNamedList for Returned {}

// SAFETY: as for `ComponentType`.
unsafe impl Lift for Returned {
    fn linear_lift_from_flat(cx: &mut LiftContext<'_>, ty: InterfaceType, flat: &ValRaw) -> Result<Self> {
        lift::result(cx, ty, flat.get_u64())
    }

    fn linear_lift_from_memory(_: &mut LiftContext<'_>, _: InterfaceType, _: &[u8]) -> Result<Self> {
        bail!("results are never part of another value")
    }
}

/// Gives a guest a string in the encoding that it asked for. The result is its pointer and its length.
fn lower_text<T>(cx: &mut LowerContext<'_, T>, text: &str) -> Result<[u32; 2]> {
    let mut flat = MaybeUninit::new([ValRaw::u64(0); 2]);
    text.linear_lower_to_flat(cx, InterfaceType::String, &mut flat)?;
    // SAFETY: it was initialised above.
    Ok(unsafe { flat.assume_init() }.map(|raw| raw.get_u32()))
}

/// The bytes that a number, a `bool` or a `char` takes in memory, which are its alignment too.
///
/// Most parts of a value are of these types, so they are handled inline, with no look-up.
#[inline(always)]
fn scalar_bytes(ty: InterfaceType) -> Option<usize> {
    match ty {
        InterfaceType::Bool | InterfaceType::U8 | InterfaceType::S8 => Some(1),
        InterfaceType::U16 | InterfaceType::S16 => Some(2),
        InterfaceType::U32 | InterfaceType::S32 | InterfaceType::Float32 | InterfaceType::Char => Some(4),
        InterfaceType::U64 | InterfaceType::S64 | InterfaceType::Float64 => Some(8),
        _ => None,
    }
}

/// Where a field of this type begins, if the fields before it end at `end`. That moves to the field's own end.
#[inline(always)]
fn next_field(types: &ComponentTypes, ty: InterfaceType, end: &mut usize) -> usize {
    let Some(bytes) = scalar_bytes(ty) else { return types.canonical_abi(&ty).next_field32_size(end) };
    let begin = (*end + bytes - 1) & !(bytes - 1);
    *end = begin + bytes;
    begin
}

/// One case of an enum, a variant, an option or a result.
struct Case {
    name_bytes: usize,
    value: Option<InterfaceType>,
}

#[inline(always)]
fn cases_layout(types: &ComponentTypes, ty: InterfaceType) -> Option<&VariantInfo> {
    match ty {
        InterfaceType::Enum(ty) => Some(&types[ty].info),
        InterfaceType::Variant(ty) => Some(&types[ty].info),
        InterfaceType::Option(ty) => Some(&types[ty].info),
        InterfaceType::Result(ty) => Some(&types[ty].info),
        _ => None,
    }
}

#[inline(always)]
fn case(types: &ComponentTypes, ty: InterfaceType, index: u64) -> Result<Case> {
    let at = index as usize;
    let found = match ty {
        InterfaceType::Enum(ty) if at < types[ty].names.len() => Some((types[ty].names[at].len(), None)),
        InterfaceType::Variant(ty) => types[ty].cases.get_index(at).map(|(name, &value)| (name.len(), value)),
        InterfaceType::Option(ty) => [None, Some(types[ty].ty)].get(at).map(|&value| (0, value)),
        InterfaceType::Result(ty) => [types[ty].ok, types[ty].err].get(at).map(|&value| (0, value)),
        _ => None,
    };
    found.map(|(name_bytes, value)| Case { name_bytes, value }).ok_or_else(|| out_of_range(index))
}

#[cold]
fn out_of_range(index: u64) -> wasmtime::Error {
    format_err!("discriminant {index} is out of range")
}
