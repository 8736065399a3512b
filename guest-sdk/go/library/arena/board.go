// The walls, and the ways round them.

package arena

// Board is the grid of one match.
type Board struct {
	size  int
	walls []bool

	// Scratch space, so that FirstStep makes no garbage.
	queue []Cell
	seen  []bool
	first []Direction
}

// NewBoard makes a board from its walls, row by row. A match's own is in its Setup; this is for tests.
func NewBoard(size int, walls []bool) *Board {
	if len(walls) != size*size {
		panic("arena: NewBoard needs size*size walls")
	}
	return &Board{
		size:  size,
		walls: walls,
		queue: make([]Cell, 0, len(walls)),
		seen:  make([]bool, len(walls)),
		first: make([]Direction, len(walls)),
	}
}

// Size returns the number of cells along one side.
func (b *Board) Size() int {
	return b.size
}

// IsOpen reports whether a cell is on the board and no wall. Fighters do not count.
func (b *Board) IsOpen(c Cell) bool {
	return inside(b.size, c) && !b.walls[index(b.size, c)]
}

// DashLanding returns where a dash of some cells ends, and false if a wall is in the way.
func (b *Board) DashLanding(from Cell, d Direction, distance int) (Cell, bool) {
	at := from
	for range distance {
		at = at.Step(d)
		if !b.IsOpen(at) {
			return from, false
		}
	}
	return at, true
}

// FirstStep returns the first step of a shortest path; among equals, the first of N, S, E, W.
// It returns false if there is no path, or the two cells are one.
func (b *Board) FirstStep(from, to Cell) (Direction, bool) {
	if from == to || !b.IsOpen(from) || !b.IsOpen(to) {
		return North, false
	}
	size, walls, seen, first := b.size, b.walls, b.seen, b.first
	copy(seen, walls)
	seen[index(size, from)] = true
	queue := append(b.queue, from)
	for head := 0; head < len(queue); head++ {
		at := queue[head]
		for d := North; d <= West; d++ {
			next := at.Step(d)
			i := index(size, next)
			if !inside(size, next) || seen[i] {
				continue
			}
			seen[i] = true
			if head == 0 {
				first[i] = d
			} else {
				first[i] = first[index(size, at)]
			}
			if next == to {
				return first[i], true
			}
			queue = append(queue, next)
		}
	}
	return North, false
}

// Distances searches the whole board, breadth first, from one cell.
func (b *Board) Distances(from Cell) Distances {
	size := b.size
	found := Distances{size, make([]uint16, len(b.walls))}
	if !b.IsOpen(from) {
		return found
	}
	found.visits[index(size, from)] = 1
	queue := append(b.queue, from)
	for head := 0; head < len(queue); head++ {
		at := queue[head]
		for d := North; d <= West; d++ {
			if next := at.Step(d); b.IsOpen(next) && found.visits[index(size, next)] == 0 {
				found.visits[index(size, next)] = found.visits[index(size, at)] + 1
				queue = append(queue, next)
			}
		}
	}
	return found
}

// Distances holds the length of the shortest path from one cell to each of the others.
type Distances struct {
	size int
	// The cells on the path, both ends included, so that 0 means no path.
	visits []uint16
}

// To returns the steps to a cell, and false if no path leads there.
func (d Distances) To(c Cell) (int, bool) {
	if !inside(d.size, c) || d.visits[index(d.size, c)] == 0 {
		return 0, false
	}
	return int(d.visits[index(d.size, c)]) - 1, true
}

func inside(size int, c Cell) bool {
	return uint(c.X) < uint(size) && uint(c.Y) < uint(size)
}

func index(size int, c Cell) int {
	return c.Y*size + c.X
}
