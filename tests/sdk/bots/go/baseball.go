package main

import "bout/baseball"

type bot struct {
	mixer
	codes []baseball.Code
}

func init() {
	baseball.Register(func(setup baseball.Setup) baseball.Bot {
		reportParams()
		b := &bot{codes: setup.Rules.AllCodes()}
		b.below(1, setup.Seed, setup.Rules, setup.Won, setup.Lost, setup.Drawn, valueOf(setup.Secret))
		return b
	})
}

func valueOf[T any](pointer *T) any {
	if pointer == nil {
		return nil
	}
	return *pointer
}

func (b *bot) Observe(seen baseball.Observation) baseball.Code {
	// Runs out of fuel, but ends natively.
	if seen.Round == 1 && seen.Turn == 2 {
		for range 30_000_000 {
			b.state = b.state*3 + 1
		}
	}
	if seen.Ended != nil {
		b.below(1, seen.Ended.Verdict, valueOf(seen.Ended.FoeSecret))
	}
	return b.codes[b.below(len(b.codes), seen.Ask, seen.Round, seen.Turn, valueOf(seen.Mine), valueOf(seen.Theirs))]
}
