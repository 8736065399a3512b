//go:build !wasm

// Baseball's values in a file of calls.

package baseball

import (
	"bout/internal/calls"
	"bout/internal/replay"
)

// ReplayCalls gives the registered bot the calls that `bout rerun --calls FILE` wrote, with that match's parameters and
// fuel, and returns its answers by step. It exists only outside the sandbox, for tests and debuggers.
func ReplayCalls(path string) (map[int]Code, error) {
	game := replay.Game[Setup, Observation]{Name: "baseball", ReadSetup: readSetup, ReadObservation: readObservation}
	return replay.Run(path, game, registered)
}

func readSetup(w *calls.Words) Setup {
	return Setup{w.Unsigned(64), Rules{w.Int(), w.Int(), w.Int()}, w.Int(), w.Int(), w.Int(), readSecret(w)}
}

func readObservation(w *calls.Words) Observation {
	scored := func() Scored { return Scored{Code(w.Int()), Score{w.Int(), w.Int()}} }
	result := func() RoundResult { return RoundResult{Verdict(w.Case(int(Drawn) + 1)), readSecret(w)} }
	return Observation{
		Ask:    Ask(w.Case(int(AskNothing) + 1)),
		Round:  w.Int(),
		Turn:   w.Int(),
		Mine:   calls.Pointer(w, scored),
		Theirs: calls.Pointer(w, scored),
		Ended:  calls.Pointer(w, result),
	}
}

func readSecret(w *calls.Words) *Code {
	return calls.Pointer(w, func() Code { return Code(w.Int()) })
}
