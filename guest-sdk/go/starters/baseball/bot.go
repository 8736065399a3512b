// A baseball bot: it guesses any code that fits the answers so far. The SDK is in bout-sdk/.
package main

import (
	"slices"

	"bout"
	"bout/baseball"
)

func init() { baseball.Register(start) }

// Go needs a main, but never runs a bot's.
func main() {}

// Whatever is kept here lasts for the match.
type bot struct {
	rules baseball.Rules
	rng   *bout.Rng
	// The codes that the foe's secret could still be.
	left []baseball.Code
}

func start(setup baseball.Setup) baseball.Bot {
	return &bot{rules: setup.Rules, rng: bout.NewRng(setup.Seed), left: setup.Rules.AllCodes()}
}

// Observe is called for each secret and each guess. What it prints, with println or fmt, goes to the bot's log.
func (b *bot) Observe(seen baseball.Observation) baseball.Code {
	if seen.Ask == baseball.AskSecret {
		// A new round. To try next: the larger secret wins a tie.
		b.left = b.rules.AllCodes()
	} else if seen.Mine != nil {
		b.left = slices.DeleteFunc(b.left, func(code baseball.Code) bool {
			return !b.rules.Fits(code, *seen.Mine)
		})
	}
	return bout.Pick(b.rng, b.left)
}
