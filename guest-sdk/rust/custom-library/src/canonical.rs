//! The memory management that generated bindings expect of wit-bindgen's runtime crate, so that none is downloaded.

// Which parts are used depends on the game's types and on the target.
#![allow(dead_code, unused_imports, unused_macros)]

use std::alloc::{self, Layout};
use std::{mem, ptr};

/// The bindings declare each of the game's types again, and then use those in `game`. So their flags can be left out.
pub mod bitflags {
    macro_rules! bitflags {
        ($($declaration:tt)*) => {};
    }
    pub(crate) use bitflags;
}

/// Frees a list's buffer, unless the buffer is handed to the host.
pub struct Cleanup(*mut u8, Layout);

impl Cleanup {
    #[inline]
    pub fn new(layout: Layout) -> (*mut u8, Option<Self>) {
        let buffer = allocate(layout);
        (buffer, (layout.size() > 0).then(|| Self(buffer, layout)))
    }

    #[inline]
    pub fn forget(self) {
        mem::forget(self);
    }
}

impl Drop for Cleanup {
    fn drop(&mut self) {
        // SAFETY: `new` allocated it with this layout.
        unsafe { alloc::dealloc(self.0, self.1) }
    }
}

#[inline]
fn allocate(layout: Layout) -> *mut u8 {
    if layout.size() == 0 {
        return ptr::without_provenance_mut(layout.align());
    }
    // SAFETY: the size is not zero.
    or_fail(unsafe { alloc::alloc(layout) }, layout)
}

#[inline]
fn or_fail(buffer: *mut u8, layout: Layout) -> *mut u8 {
    if buffer.is_null() { alloc::handle_alloc_error(layout) } else { buffer }
}

/// Where the host puts the lists and strings of a call's arguments. The bindings then own them.
///
/// # Safety
/// `align` is a power of two, and `old` came from this function with `old_size`, unless that is zero.
#[cfg(target_arch = "wasm32")]
#[unsafe(no_mangle)]
unsafe extern "C" fn cabi_realloc(old: *mut u8, old_size: usize, align: usize, size: usize) -> *mut u8 {
    // SAFETY: the caller's promise. The host never shrinks a buffer to nothing.
    unsafe {
        let layout = Layout::from_size_align_unchecked(size, align);
        match old_size {
            0 => allocate(layout),
            _ => or_fail(alloc::realloc(old, Layout::from_size_align_unchecked(old_size, align), size), layout),
        }
    }
}
