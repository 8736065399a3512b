// Package transfer is the memory through which a custom game's strings and lists pass between the host and the bot.
// The generated bout/game calls it.
//
// The host allows no call back to it during cabi_realloc, and Go's allocator and scheduler read the clock. So this
// memory is outside Go's heap, what arrives is copied out of it, and every call uses it again.
package transfer

import (
	"unsafe"

	"bout/internal/inbox"
)

const (
	pageBytes = 64 << 10
	alignment = 8
)

var (
	block      unsafe.Pointer
	size, used uintptr
)

//go:linkname sbrk runtime.sbrk
func sbrk(bytes uintptr) unsafe.Pointer

// A full block stays where it is, since this call still uses it. Each is at least twice the last, so growth ends.
//
//go:nosplit
func reserve(bytes uintptr) unsafe.Pointer {
	bytes = (bytes + alignment - 1) &^ (alignment - 1)
	if used+bytes >= size {
		size, used = (max(2*size, bytes)+pageBytes)&^(pageBytes-1), 0
		if block = sbrk(size); block == nil {
			panic("out of memory")
		}
	}
	used += bytes
	return unsafe.Add(block, used-bytes)
}

//go:nosplit
//go:wasmexport cabi_realloc
func reallocate(old unsafe.Pointer, oldBytes, _, bytes uint32) unsafe.Pointer {
	if inbox.Address != nil {
		return inbox.Address
	}
	fresh := reserve(uintptr(bytes))
	for i := range min(oldBytes, bytes) {
		*(*byte)(unsafe.Add(fresh, i)) = *(*byte)(unsafe.Add(old, i))
	}
	return fresh
}

// Allocate makes room for a list of the answer.
func Allocate(_ *Pinner, bytes, _ uintptr) unsafe.Pointer { return reserve(bytes) }

// Unpin lets the memory be used again.
func Unpin() { used = 0 }

// String copies a string that has arrived.
func String(data *byte, length uint32) string { return string(unsafe.Slice(data, length)) }

// Slice copies a list of numbers that has arrived.
func Slice[T any](data *T, length uint32) []T { return append([]T{}, unsafe.Slice(data, length)...) }

// A Pinner stands in for runtime.Pinner. It has little to do: the answer is kept in a global, and the heap never moves.
type Pinner struct{}

// Pin does nothing.
func (*Pinner) Pin(unsafe.Pointer) {}

// Unpin lets the memory be used again.
func (*Pinner) Unpin() { used = 0 }
