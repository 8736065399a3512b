// Package clock moves the virtual clock to a moment that depends on the bot's seed. The host starts it alike in every
// match, and so would a generator that is seeded from time.Now.
//
// Go initializes packages in the order of their paths, as far as their imports allow. This one imports nothing, so it
// runs before package time, and before any package-level variable can read the clock.
package clock

import "unsafe"

// WASI's request to wake at a time.
type subscription struct {
	userData, kind, clock, nanoseconds, precision, flags uint64
}

const monotonicClock = 1

//go:wasmimport wasi_snapshot_preview1 random_get
//go:noescape
func randomGet(buffer unsafe.Pointer, size uint32) uint32

//go:wasmimport wasi_snapshot_preview1 poll_oneoff
//go:noescape
func pollOneoff(subscriptions, events unsafe.Pointer, count uint32, eventCount unsafe.Pointer) uint32

// Sleeps for up to 208 days, which takes no real time. time.Sleep would link package time into every bot.
func init() {
	var bits uint64
	randomGet(unsafe.Pointer(&bits), 8)
	sleep := subscription{clock: monotonicClock, nanoseconds: bits >> 10}
	var event [4]uint64
	var eventCount uint32
	pollOneoff(unsafe.Pointer(&sleep), unsafe.Pointer(&event), 1, unsafe.Pointer(&eventCount))
}
