// filter-low guesses the lowest code that fits every answer so far. Its secrets are uniform.
// Every language's filter-low makes the same choices and draws, so their fuel can be compared.
package main

import (
	"slices"

	"bout"
	"bout/baseball"
)

func init() { baseball.Register(start) }

func main() {}

type filterLow struct {
	rules     baseball.Rules
	rng       *bout.Rng
	all, left []baseball.Code
}

func start(setup baseball.Setup) baseball.Bot {
	all := setup.Rules.AllCodes()
	return &filterLow{rules: setup.Rules, rng: bout.NewRng(setup.Seed), all: all, left: slices.Clone(all)}
}

func (f *filterLow) Observe(seen baseball.Observation) baseball.Code {
	switch seen.Ask {
	case baseball.AskSecret:
		f.left = append(f.left[:0], f.all...)
		return bout.Pick(f.rng, f.all)
	case baseball.AskGuess:
		if clue := seen.Mine; clue != nil {
			f.left = slices.DeleteFunc(f.left, func(code baseball.Code) bool { return !f.rules.Fits(code, *clue) })
		}
		return f.left[0]
	}
	return 0
}
