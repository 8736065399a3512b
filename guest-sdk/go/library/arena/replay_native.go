//go:build !wasm

// The arena's values in a file of calls.

package arena

import (
	"bout/internal/calls"
	"bout/internal/replay"
)

// ReplayCalls gives the registered bot the calls that `bout rerun --calls FILE` wrote, with that match's parameters and
// fuel, and returns its answers by step. It exists only outside the sandbox, for tests and debuggers.
func ReplayCalls(path string) (map[int]Command, error) {
	game := replay.Game[Setup, Observation]{Name: "arena", ReadSetup: readSetup, ReadObservation: readObservation}
	return replay.Run(path, game, registered)
}

func readSetup(w *calls.Words) Setup {
	seed := w.Unsigned(64)
	rules := Rules{w.Int(), w.Int(), w.Int(), w.Int(), w.Int(), w.Int(), w.Int(), Costs{w.Int(), w.Int(), w.Int(), w.Int()}}
	walls := calls.List(w, w.Bool)
	if rules.Size < 1 || rules.Size > MaxSize || len(walls) != rules.Size*rules.Size {
		w.Fail("its walls do not fit the grid")
		return Setup{}
	}
	return Setup{seed, rules, NewGrid(rules.Size, walls)}
}

func readObservation(w *calls.Words) Observation {
	return Observation{w.Int(), readFighter(w), readFighter(w)}
}

func readFighter(w *calls.Words) Fighter {
	fighter := Fighter{Cell: Cell{w.Int(), w.Int()}, HP: w.Int(), Energy: w.Int(), HasLast: w.Bool()}
	if fighter.HasLast {
		fighter.Last.Kind = Kind(w.Case(int(KindStrike) + 1))
	}
	if fighter.Last.Kind >= KindMove {
		fighter.Last.Direction = Direction(w.Case(len(Directions)))
	}
	return fighter
}
