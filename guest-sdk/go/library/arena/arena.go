// Package arena is the SDK for the arena: a duel on a square grid, in which both bots choose at once, one command a tick.
package arena

// A Bot plays one match.
type Bot interface {
	// Observe chooses the command for one tick.
	Observe(Observation) Command
}

// Register names the function that makes the bot: before the first tick, and again after a fault.
// Call it from init, since a bot's main never runs.
func Register(start func(Setup) Bot) {
	registered = start
}

var registered func(Setup) Bot

// Setup is what stays the same for a whole match.
type Setup struct {
	// Seed is this bot's own. It tells nothing about the foe's.
	Seed  uint64
	Rules Rules
	Grid  *Grid
}

// Rules are the figures of this match, which an organiser may have changed.
type Rules struct {
	Size         int
	TickLimit    int
	HP           int
	Damage       int
	EnergyMax    int
	EnergyRegen  int
	DashDistance int
	Cost         Costs
}

// Costs is the energy that each command takes. Waiting is free.
type Costs struct {
	Move, Dash, Strike, Guard int
}

// Of returns the energy that a command takes. Playing it with less is a violation.
func (c Costs) Of(command Command) int {
	switch command.Kind {
	case KindMove:
		return c.Move
	case KindDash:
		return c.Dash
	case KindStrike:
		return c.Strike
	case KindGuard:
		return c.Guard
	}
	return 0
}

// Observation is the state before a tick. Ticks count from 0.
type Observation struct {
	Tick    int
	Me, Foe Fighter
}

// Fighter is one bot on the grid.
type Fighter struct {
	Cell
	HP     int
	Energy int
	// Last is what was played last tick. On the first, HasLast is false and Last is Wait().
	Last    Command
	HasLast bool
}
