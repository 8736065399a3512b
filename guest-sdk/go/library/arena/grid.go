// The walls of a match.

package arena

// MaxSize is the longest side that the rules allow.
const MaxSize = 64

// Grid is the walls of a match. Outside it counts as wall.
type Grid struct {
	size int
	// Bit x of row y is set if that cell is open, so a search takes a whole row in one step.
	rows [MaxSize]uint64
}

// NewGrid makes a grid from its walls, row by row. A match's own is in its Setup; this is for tests.
func NewGrid(size int, walls []bool) *Grid {
	if size < 1 || size > MaxSize || len(walls) != size*size {
		panic("arena: a grid is square, and 1 to 64 wide")
	}
	grid := &Grid{size: size}
	for y := range size {
		for x, wall := range walls[y*size:][:size] {
			if !wall {
				grid.rows[y] |= column(x)
			}
		}
	}
	return grid
}

// Size returns the number of cells along a side.
func (g *Grid) Size() int {
	return g.size
}

// IsOpen reports whether a cell is on the grid and no wall. Fighters do not count.
func (g *Grid) IsOpen(c Cell) bool {
	return uint(c.X|c.Y) < MaxSize && g.rows[c.Y&(MaxSize-1)]&column(c.X) != 0
}

// DashLanding returns where a dash of some cells ends, and false if a wall is in the way.
func (g *Grid) DashLanding(from Cell, d Direction, distance int) (Cell, bool) {
	at := from
	for range distance {
		at = at.Step(d)
		if !g.IsOpen(at) {
			return from, false
		}
	}
	return at, true
}

// column is the bit of x in a row. The mask spares a check of the shift.
func column(x int) uint64 {
	return 1 << (x & (MaxSize - 1))
}
