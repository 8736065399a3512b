// Package realloc is the cabi_realloc of the built-in games. They share it, since a bot may import both.
package realloc

import (
	"unsafe"

	"bout/internal/inbox"
)

// Walls receives the only list of these games: the walls of an arena, which is at most 64 cells wide.
var Walls [64 * 64]bool

// The host allows no call back to it meanwhile, and Go's allocator and scheduler read the clock.
//
//go:nosplit
//go:wasmexport cabi_realloc
func reserve(_, _, _, _ uint32) unsafe.Pointer {
	if inbox.Address != nil {
		return inbox.Address
	}
	return unsafe.Pointer(&Walls)
}
