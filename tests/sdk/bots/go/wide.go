package main

import (
	"fmt"

	"bout/game"
)

type bot struct {
	setup game.Setup
	steps int
}

func init() {
	game.Register(func(setup game.Setup) game.Bot {
		reportParams()
		return &bot{setup: setup}
	})
}

// Echoes what it sees, which the parameters must not have overwritten. It prints a checksum of its answer, since Go has
// no JSON for a variant.
func (b *bot) Observe(seen game.Observation) game.Command {
	if b.steps++; b.steps == 1 {
		reportParams()
		fmt.Println(readLongParamOften())
		drawEverything()
	}
	if seen.Letter == '?' {
		seen.Text = b.setup.Greeting
	}
	fmt.Println("answer", new(mixer).below(1<<30, seen))
	return seen
}
