//! Makes the process end with status 3 when the machine runs out, where it would otherwise die by a signal.
#![expect(unsafe_code, reason = "an allocator and system calls")]

use std::alloc::{GlobalAlloc, Layout, System};

use crate::exit::HOST_FAILED;

pub fn prepare() {
    #[cfg(unix)]
    // SAFETY: plain system calls with valid arguments, before any other thread exists.
    unsafe {
        // A write past `ulimit -f` then fails like one to a full disk.
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
        // Each loaded bot holds a file for its memory image.
        let mut files = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        if libc::getrlimit(libc::RLIMIT_NOFILE, &mut files) == 0 {
            files.rlim_cur = files.rlim_cur.max(files.rlim_max.min(10_240));
            libc::setrlimit(libc::RLIMIT_NOFILE, &files);
        }
    }
}

struct ExitWhenExhausted;

#[global_allocator]
static ALLOCATOR: ExitWhenExhausted = ExitWhenExhausted;

// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for ExitWhenExhausted {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        granted(unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

/// A league's folder is whole after a kill at any moment, so ending at once loses nothing.
#[inline]
fn granted(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        let message =
            b"error: the system ran out of memory; what was stored is kept, so run it again, with fewer --jobs\n";
        // SAFETY: the buffer is valid for its length. Neither call allocates.
        unsafe {
            libc::write(2, message.as_ptr().cast(), message.len() as _);
            libc::_exit(HOST_FAILED.into());
        }
    }
    block
}
