package main

import (
	"fmt"

	"bout"
	"bout/arena"
)

type bot struct {
	mixer
	setup arena.Setup
}

func init() {
	arena.Register(func(setup arena.Setup) arena.Bot {
		reportParams()
		return &bot{setup: setup}
	})
}

func (b *bot) Observe(seen arena.Observation) arena.Command {
	switch seen.Tick {
	case 0:
		reportParams()
		fmt.Println(readLongParamOften())
		drawEverything()
	case 1:
		fmt.Println("fuel", bout.FuelLeft())
	}
	choice := b.below(5, b.setup.Seed, b.setup.Rules, *b.setup.Grid, seen, bout.Budget(), bout.Param("count", 1), name)
	if choice == 4 {
		return arena.Wait()
	}
	return arena.Move(arena.Directions[choice])
}
