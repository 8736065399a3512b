// Cells and directions: geometry that knows no walls.

package arena

// Direction is one of the four. North is y - 1, east is x + 1.
type Direction uint8

// In the WIT's order.
const (
	North Direction = iota
	South
	East
	West
)

// Directions holds all four, in the order in which the helpers try them.
var Directions = [4]Direction{North, South, East, West}

// Opposite returns the direction that leads back.
func (d Direction) Opposite() Direction {
	return d ^ 1
}

// String spells the direction as a replay does: "N".
func (d Direction) String() string {
	return "NSEW"[d : d+1]
}

// Cell is a place on the grid, or off it. (0, 0) is the north-west corner.
type Cell struct {
	X, Y int
}

var offsets = [4]Cell{North: {0, -1}, South: {0, 1}, East: {1, 0}, West: {-1, 0}}

// Step returns the next cell in a direction, open or not.
func (c Cell) Step(d Direction) Cell {
	return Cell{c.X + offsets[d].X, c.Y + offsets[d].Y}
}

// Distance returns the steps to another cell if there were no walls.
func (c Cell) Distance(to Cell) int {
	return max(c.X-to.X, to.X-c.X) + max(c.Y-to.Y, to.Y-c.Y)
}

// DirectionTo returns the direction of a neighbouring cell, and false for any other cell.
func (c Cell) DirectionTo(neighbour Cell) (Direction, bool) {
	for _, d := range Directions {
		if c.Step(d) == neighbour {
			return d, true
		}
	}
	return North, false
}
