// The arena's exports, as the canonical ABI spells them: a record arrives as its fields, in order.

package arena

import (
	"unsafe"

	_ "bout/internal/clock"
	"bout/internal/realloc"
)

var (
	bot    Bot
	answer [2]uint8
)

//go:wasmexport bout:games/arena@1.0.0#start
func start(
	seed uint64,
	size, tickLimit, hp, damage, energyMax, energyRegen, dashDistance uint32,
	moveCost, dashCost, strikeCost, guardCost uint32,
	_, wallCount uint32,
) {
	if registered == nil {
		panic("no bot is registered: call arena.Register from func init, since main never runs")
	}
	bot = registered(Setup{
		Seed: seed,
		Rules: Rules{
			Size:         int(size),
			TickLimit:    int(tickLimit),
			HP:           int(hp),
			Damage:       int(damage),
			EnergyMax:    int(energyMax),
			EnergyRegen:  int(energyRegen),
			DashDistance: int(dashDistance),
			Cost:         Costs{Move: int(moveCost), Dash: int(dashCost), Strike: int(strikeCost), Guard: int(guardCost)},
		},
		Grid: NewGrid(int(size), realloc.Walls[:wallCount]),
	})
}

//go:wasmexport bout:games/arena@1.0.0#observe
func observe(
	tick uint32,
	x, y, hp, energy, hasLast, kind, direction uint32,
	foeX, foeY, foeHP, foeEnergy, foeHasLast, foeKind, foeDirection uint32,
) unsafe.Pointer {
	command := bot.Observe(Observation{
		Tick: int(tick),
		Me:   liftFighter(x, y, hp, energy, hasLast, kind, direction),
		Foe:  liftFighter(foeX, foeY, foeHP, foeEnergy, foeHasLast, foeKind, foeDirection),
	})
	answer = [2]uint8{uint8(command.Kind), uint8(command.Direction)}
	return unsafe.Pointer(&answer)
}

// The ABI fills the slots that a case does not use with zeros, which is what Wait() and Guard() hold.
func liftFighter(x, y, hp, energy, hasLast, kind, direction uint32) Fighter {
	return Fighter{
		Cell:    Cell{int(x), int(y)},
		HP:      int(hp),
		Energy:  int(energy),
		Last:    Command{Kind(kind), Direction(direction)},
		HasLast: hasLast != 0,
	}
}
