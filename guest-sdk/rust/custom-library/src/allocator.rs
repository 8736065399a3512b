//! A referee's allocator. Every step allocates a few short lists, and every match starts with a new memory.
//!
//! The standard allocator grows that memory for its first block, which costs the host two system calls a match. This one
//! takes small blocks from a fixed area while that lasts, and leaves the rest to the standard one.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::{Cell, UnsafeCell};
use std::ptr;

const AREA_BYTES: usize = 64 << 10;
/// Blocks have 16 bytes, 32, and so on up to 4 KiB.
const SIZES: usize = 9;
const SMALLEST: usize = 16;

#[repr(C, align(16))]
pub struct SmallFirst {
    area: UnsafeCell<[u8; AREA_BYTES]>,
    used: Cell<usize>,
    /// For each size, a block that was freed. It begins with a pointer to the next one.
    freed: [Cell<*mut u8>; SIZES],
}

// SAFETY: a referee has one thread.
unsafe impl Sync for SmallFirst {}

impl SmallFirst {
    #[allow(clippy::new_without_default, reason = "it is only ever a static")]
    pub const fn new() -> Self {
        let freed = [const { Cell::new(ptr::null_mut()) }; SIZES];
        Self { area: UnsafeCell::new([0; AREA_BYTES]), used: Cell::new(0), freed }
    }

    #[inline]
    fn owns(&self, block: *mut u8) -> bool {
        block.addr().wrapping_sub(self.area.get().addr()) < AREA_BYTES
    }
}

/// The position in `freed` of the smallest size that holds the layout.
#[inline]
fn size_index(layout: Layout) -> usize {
    (usize::BITS - ((layout.size() - 1) / SMALLEST).leading_zeros()) as usize
}

// SAFETY: each block of the area is handed out once until it is freed, and is aligned to `SMALLEST`.
unsafe impl GlobalAlloc for SmallFirst {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let index = size_index(layout);
        if let Some(freed) = self.freed.get(index).filter(|_| layout.align() <= SMALLEST) {
            let block = freed.get();
            if !block.is_null() {
                freed.set(unsafe { block.cast::<*mut u8>().read() });
                return block;
            }
            let end = self.used.get() + (SMALLEST << index);
            if end <= AREA_BYTES {
                return unsafe { self.area.get().cast::<u8>().add(self.used.replace(end)) };
            }
        }
        unsafe { System.alloc(layout) }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        match self.owns(block) {
            true => unsafe { block.cast::<*mut u8>().write(self.freed[size_index(layout)].replace(block)) },
            false => unsafe { System.dealloc(block, layout) },
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        unsafe {
            if !self.owns(block) {
                return System.realloc(block, layout, size);
            }
            let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, layout.size().min(size));
                self.dealloc(block, layout);
            }
            moved
        }
    }
}
