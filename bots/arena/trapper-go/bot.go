// trapper strikes, in advance, a cell that the foe can reach next tick.
// Every language's trapper makes the same choices and draws, so their fuel can be compared.
package main

import (
	"slices"

	"bout/arena"
)

func init() { arena.Register(start) }

func main() {}

type trapper struct {
	rules arena.Rules
	grid  *arena.Grid
	dice  dice
	// Where it stood one and two ticks ago.
	trail [2]arena.Cell
}

func start(setup arena.Setup) arena.Bot {
	nowhere := arena.Cell{X: -1, Y: -1}
	return &trapper{
		rules: setup.Rules,
		grid:  setup.Grid,
		dice:  dice(setup.Seed),
		trail: [2]arena.Cell{nowhere, nowhere},
	}
}

func (t *trapper) Observe(seen arena.Observation) arena.Command {
	me, foe := seen.Me, seen.Foe
	walked := me.Last.Kind == arena.KindMove || me.Last.Kind == arena.KindDash
	stuck := walked && (me.Cell == t.trail[0] || me.Cell == t.trail[1])
	t.trail = [2]arena.Cell{me.Cell, t.trail[0]}

	if toward, adjacent := me.DirectionTo(foe.Cell); adjacent {
		return t.duel(me, foe, toward)
	}
	if t.canStrike(me) && !stuck {
		if d, ok := t.trap(me, foe); ok {
			return arena.Strike(d)
		}
	}
	if me.Distance(foe.Cell) <= 2 {
		// Waiting wins nothing once half the match is gone with no lead.
		pressed := seen.Tick*2 > t.rules.TickLimit && me.HP <= foe.HP
		if pressed || me.Energy >= t.rules.EnergyMax && !t.canStrike(foe) {
			return t.approach(me, foe)
		}
		return arena.Wait()
	}
	if stuck {
		if ways := directionsFrom(me.Cell, t.grid.IsOpen); len(ways) > 0 {
			return arena.Move(t.dice.pick(ways))
		}
		return arena.Wait()
	}
	return t.approach(me, foe)
}

// duel chooses when the foe is on the next cell.
func (t *trapper) duel(me, foe arena.Fighter, toward arena.Direction) arena.Command {
	armed := t.canStrike(me)
	switch {
	case armed && !(t.canGuard(foe) && t.canStrike(foe)):
		return arena.Strike(toward)
	case armed && foe.Last.Kind == arena.KindStrike && t.dice.roll(5) < 4:
		return arena.Strike(toward)
	case t.canStrike(foe) && t.canGuard(me) && t.dice.roll(10) < 6:
		return arena.Guard()
	case armed && me.Energy >= t.rules.EnergyMax:
		return arena.Strike(toward)
	}
	return arena.Wait()
}

// trap aims at a neighbouring cell that the foe can reach: always if there is just one, else now and then.
func (t *trapper) trap(me, foe arena.Fighter) (arena.Direction, bool) {
	reach := make([]arena.Cell, 0, 8)
	for _, d := range arena.Directions {
		if next := foe.Step(d); t.grid.IsOpen(next) {
			reach = append(reach, next)
		}
		if foe.Energy >= t.rules.Cost.Dash {
			if landing, ok := t.grid.DashLanding(foe.Cell, d, t.rules.DashDistance); ok {
				reach = append(reach, landing)
			}
		}
	}
	aims := directionsFrom(me.Cell, func(c arena.Cell) bool { return slices.Contains(reach, c) })
	switch {
	case len(aims) == 1:
		return aims[0], true
	case len(aims) > 1 && t.dice.roll(10) < 4:
		return t.dice.pick(aims), true
	}
	return arena.North, false
}

// approach takes the last step at random, or two such bots would bump on one cell for ever.
func (t *trapper) approach(me, foe arena.Fighter) arena.Command {
	if me.Distance(foe.Cell) == 2 {
		gaps := directionsFrom(me.Cell, func(c arena.Cell) bool { return t.grid.IsOpen(c) && c.Distance(foe.Cell) == 1 })
		if len(gaps) > 0 {
			return arena.Move(t.dice.pick(gaps))
		}
	}
	if d, ok := t.grid.StepToward(me.Cell, foe.Cell); ok {
		return arena.Move(d)
	}
	return arena.Wait()
}

func (t *trapper) canStrike(f arena.Fighter) bool { return f.Energy >= t.rules.Cost.Strike }

func (t *trapper) canGuard(f arena.Fighter) bool { return f.Energy >= t.rules.Cost.Guard }

// directionsFrom lists the directions whose next cell is wanted.
func directionsFrom(from arena.Cell, wanted func(arena.Cell) bool) []arena.Direction {
	var found []arena.Direction
	for _, d := range arena.Directions {
		if wanted(from.Step(d)) {
			found = append(found, d)
		}
	}
	return found
}

// dice is the 32-bit SplitMix that the strategy is defined with; bout.Rng would draw other numbers.
type dice uint32

func (d *dice) roll(sides int) int {
	*d += 0x9e3779b9
	z := uint32(*d)
	z = (z ^ z>>16) * 0x21f0aaad
	z = (z ^ z>>15) * 0x735a2d97
	return int((z ^ z>>15) % uint32(sides))
}

func (d *dice) pick(directions []arena.Direction) arena.Direction {
	return directions[d.roll(len(directions))]
}
