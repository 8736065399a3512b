// An arena bot: it walks up to the foe and strikes. The SDK is in bout-sdk/.
package main

import (
	"bout"
	"bout/arena"
)

func init() { arena.Register(start) }

// Go needs a main, but never runs a bot's.
func main() {}

// Whatever is kept here lasts for the match.
type bot struct {
	rules arena.Rules
	grid  *arena.Grid
	rng   *bout.Rng
}

func start(setup arena.Setup) arena.Bot {
	return &bot{rules: setup.Rules, grid: setup.Grid, rng: bout.NewRng(setup.Seed)}
}

// Observe is called once a tick. What it prints, with println or fmt, goes to the bot's log.
func (b *bot) Observe(seen arena.Observation) arena.Command {
	command := b.choose(seen.Me, seen.Foe)
	// A command that costs more energy than we have would be a violation.
	if b.rules.Cost.Of(command) > seen.Me.Energy {
		return arena.Wait()
	}
	return command
}

func (b *bot) choose(me, foe arena.Fighter) arena.Command {
	toward, ok := b.grid.StepToward(me.Cell, foe.Cell)
	if !ok {
		return arena.Wait()
	}
	distance := me.Distance(foe.Cell)
	// Strikes land after moves, so from two cells away one hits a foe that steps in.
	if distance == 1 || distance == 2 && b.rng.Chance(1, 3) {
		return arena.Strike(toward)
	}
	// To try next: arena.Guard() when the foe is near and can afford a strike.
	return arena.Move(toward)
}
