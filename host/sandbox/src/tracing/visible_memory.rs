//! Linear memory that the profiler can read. A component does not export its memory, so the host supplies it.
#![expect(unsafe_code, reason = "wasmtime's traits for memory are unsafe")]

use std::sync::{Arc, Mutex, PoisonError};

use wasmtime::{LinearMemory, MemoryCreator, MemoryType};

/// Gives an engine its memories, and remembers the latest one. That is the interpreter's, since a runtime has only one.
#[derive(Clone)]
pub(crate) struct Memories {
    /// Bytes. The meter lets no memory grow past this.
    limit: usize,
    latest: Arc<Mutex<Option<Arc<Buffer>>>>,
}

/// Zeroed bytes that never move. The system supplies pages only when they are touched.
pub(crate) struct Buffer(*mut [u128]);

// SAFETY: the guest and the profiler take turns on one thread, and nothing else uses the bytes.
unsafe impl Send for Buffer {}
// SAFETY: as above.
unsafe impl Sync for Buffer {}

struct Memory {
    buffer: Arc<Buffer>,
    size: usize,
}

impl Memories {
    pub fn new(limit: u64) -> Self {
        Self { limit: usize::try_from(limit).unwrap_or(usize::MAX), latest: Arc::default() }
    }

    pub fn latest(&self) -> Option<Arc<Buffer>> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

impl Buffer {
    fn capacity(&self) -> usize {
        self.0.len() * size_of::<u128>()
    }

    /// Use it only while the guest waits for the host.
    pub fn bytes(&self) -> &[u8] {
        // SAFETY: the allocation has this many bytes, and the guest that writes to them is not running.
        unsafe { std::slice::from_raw_parts(self.0.cast(), self.capacity()) }
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        // SAFETY: the pointer came from a box, and this is its only owner.
        drop(unsafe { Box::from_raw(self.0) });
    }
}

// SAFETY: each memory is zeroed, aligned and its own. The engine checks every access, as it asks for no guard pages.
unsafe impl MemoryCreator for Memories {
    fn new_memory(
        &self,
        _: MemoryType,
        minimum: usize,
        maximum: Option<usize>,
        reservation: Option<usize>,
        guard: usize,
    ) -> Result<Box<dyn LinearMemory>, String> {
        if guard > 0 || reservation.is_some_and(|bytes| bytes > 0) {
            return Err("the profiler's memory has no guard pages".into());
        }
        let capacity = maximum.unwrap_or(usize::MAX).min(self.limit).max(minimum);
        let words = vec![0u128; capacity.div_ceil(size_of::<u128>())];
        let buffer = Arc::new(Buffer(Box::into_raw(words.into_boxed_slice())));
        // The memories of the marks are empty.
        if minimum > 0 {
            *self.latest.lock().unwrap_or_else(PoisonError::into_inner) = Some(buffer.clone());
        }
        Ok(Box::new(Memory { buffer, size: minimum }))
    }
}

// SAFETY: `size` never passes the buffer's capacity, and the buffer lives as long as this does.
unsafe impl LinearMemory for Memory {
    fn byte_size(&self) -> usize {
        self.size
    }

    fn byte_capacity(&self) -> usize {
        self.buffer.capacity()
    }

    fn grow_to(&mut self, size: usize) -> wasmtime::Result<()> {
        wasmtime::ensure!(size <= self.buffer.capacity(), "the profiler's memory is full");
        self.size = size;
        Ok(())
    }

    fn as_ptr(&self) -> *mut u8 {
        self.buffer.0.cast()
    }
}
