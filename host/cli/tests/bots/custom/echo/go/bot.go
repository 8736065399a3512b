package main

import (
	"runtime"

	"bout/game"
)

type echo struct{ setup game.Setup }

func (e *echo) Observe(seen game.Observation) game.Command {
	// What has arrived must survive a collection.
	runtime.GC()
	if seen.Letter == '?' {
		seen.Text = e.setup.Greeting
	}
	return seen
}

func init() {
	game.Register(func(setup game.Setup) game.Bot {
		println("greeted with", setup.Greeting)
		return &echo{setup}
	})
}

func main() {}
