// What a bot can do in a tick.

package arena

// Command is a bot's answer. Commands compare with ==, and the zero value is Wait().
type Command struct {
	Kind Kind
	// Direction counts for a move, a dash and a strike only.
	Direction Direction
}

// Kind is a command without its direction.
type Kind uint8

// In the WIT's order.
const (
	KindWait Kind = iota
	KindGuard
	KindMove
	KindDash
	KindStrike
)

// Wait does nothing, for free.
func Wait() Command { return Command{Kind: KindWait} }

// Guard blocks a strike that would land this tick.
func Guard() Command { return Command{Kind: KindGuard} }

// Move goes one cell.
func Move(d Direction) Command { return Command{KindMove, d} }

// Dash goes Rules.DashDistance cells, or nowhere if a wall is in the way.
func Dash(d Direction) Command { return Command{KindDash, d} }

// Strike hits the next cell, after both bots have moved.
func Strike(d Direction) Command { return Command{KindStrike, d} }

// String spells the kind as a replay does: "move".
func (k Kind) String() string {
	return [...]string{"wait", "guard", "move", "dash", "strike"}[k]
}

// String spells the command as a replay does: "guard", "move:E".
func (c Command) String() string {
	if c.Kind < KindMove {
		return c.Kind.String()
	}
	return c.Kind.String() + ":" + c.Direction.String()
}
