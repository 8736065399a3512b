// Package bout holds what a bot of any game can use: the host's functions, parameters and a seeded random source.
// The games are in bout/arena and bout/baseball, and drawing is in bout/draw.
//
// The SDK imports neither fmt nor os, so a bot that does without them stays small and starts fast.
package bout

import "unicode/utf8"

// Limits is what the host grants this bot.
type Limits struct {
	// Fuel is granted for each Observe.
	Fuel uint64
	// Bank is the most unspent fuel that is saved.
	Bank uint64
}

// Budget returns this bot's limits, so that it can pace itself.
func Budget() Limits {
	return hostBudget()
}

// FuelLeft returns the fuel that the current call may still burn, savings included.
func FuelLeft() uint64 {
	return hostFuelLeft()
}

// The host takes a longer line as a crash.
const maxLineBytes = 64 << 10

// Log adds a line to this bot's log, as fmt.Println and println do. It costs fuel by length.
// A line over 64 KiB becomes several, and bytes that are not UTF-8 become U+FFFD.
func Log(line string) {
	if !utf8.ValidString(line) {
		line = string([]rune(line))
	}
	for len(line) > maxLineBytes {
		cut := maxLineBytes
		for !utf8.RuneStart(line[cut]) {
			cut--
		}
		hostLog(line[:cut])
		line = line[cut:]
	}
	hostLog(line)
}
