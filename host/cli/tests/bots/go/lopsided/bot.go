// Burns about nine tenths of its fuel in one function, and logs how much by its own reading.
package main

import (
	"bout"
	"bout/arena"
)

func init() { arena.Register(func(setup arena.Setup) arena.Bot { return &lopsided{setup.Seed} }) }

func main() {}

type lopsided struct{ state uint64 }

//go:noinline
func (b *lopsided) heavy() {
	state := b.state
	for range 30000 {
		state ^= state>>7 + state<<9
	}
	b.state = state
}

//go:noinline
func tiny(state uint64) uint64 { return state*3 + 1 }

func (b *lopsided) Observe(arena.Observation) arena.Command {
	before := bout.FuelLeft()
	b.heavy()
	println(before - bout.FuelLeft())
	for range 1000 {
		b.state = tiny(b.state)
	}
	return arena.Wait()
}
