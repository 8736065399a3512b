//! Makes the process end with status 3 when the machine runs out, where it would otherwise die by a signal.
#![expect(unsafe_code, reason = "an allocator and system calls")]

use std::{
    alloc::{GlobalAlloc, Layout, System},
    sync::atomic::{AtomicU8, Ordering},
};

use bout_server::OVER_MEMORY_STATUS;

use crate::exit::HOST_FAILED;

static STATUS_WHEN_EXHAUSTED: AtomicU8 = AtomicU8::new(HOST_FAILED);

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

/// For a ladder's child process: runs `set_up` without the limit on memory, so that a failure in it is the server's.
/// From then on, running out of memory is the bot's doing.
pub fn set_up_unconfined<T>(set_up: impl FnOnce() -> T) -> T {
    #[cfg(unix)]
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    #[cfg(unix)]
    // SAFETY: plain system calls with valid arguments.
    let is_lifted = unsafe {
        libc::getrlimit(libc::RLIMIT_DATA, &mut limit) == 0
            && libc::setrlimit(libc::RLIMIT_DATA, &libc::rlimit { rlim_cur: limit.rlim_max, ..limit }) == 0
    };
    let ready = set_up();
    #[cfg(unix)]
    // SAFETY: as above.
    assert!(!is_lifted || unsafe { libc::setrlimit(libc::RLIMIT_DATA, &limit) } == 0, "a soft limit can be lowered");
    STATUS_WHEN_EXHAUSTED.store(OVER_MEMORY_STATUS, Ordering::Relaxed);
    ready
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
            libc::_exit(STATUS_WHEN_EXHAUSTED.load(Ordering::Relaxed).into());
        }
    }
    block
}
