// Shortest paths round the walls. Fighters are no obstacle.

package arena

// StepToward returns the first step of a shortest path; of several, the first of N, S, E and W.
// It returns false if there is no path, or the two cells are one. It makes no garbage.
func (g *Grid) StepToward(from, to Cell) (Direction, bool) {
	if from == to || !g.IsOpen(from) || !g.IsOpen(to) {
		return North, false
	}
	// Walls are sparse, so there is mostly a path with no detour, which is much cheaper to find.
	distance := from.Distance(to)
	for d := North; d <= West; d++ {
		if next := from.Step(d); next.Distance(to) < distance && g.IsOpen(next) && g.joinsWithoutDetour(next, to) {
			return d, true
		}
	}
	return g.stepByFlood(from, to)
}

// joinsWithoutDetour reports whether some path between two open cells is as short as it would be with no walls.
func (g *Grid) joinsWithoutDetour(west, east Cell) bool {
	if west.X > east.X {
		west, east = east, west
	}
	down := 1
	if east.Y < west.Y {
		down = -1
	}
	reached := column(west.X)
	for y := west.Y; y != east.Y+down; y += down {
		open := g.rows[y]
		reached &= open
		// The sum's carry runs east from each reached cell until it meets a wall.
		reached |= ((open + reached) ^ open) & open
	}
	return reached&column(east.X) != 0
}

// stepByFlood floods from `to`, one step for all cells at once, until the flood is next to `from`.
func (g *Grid) stepByFlood(from, to Cell) (Direction, bool) {
	// Row y is at y + 1, between two that stay dry.
	var flood [MaxSize + 2]uint64
	flood[to.Y+1] = column(to.X)
	here, top, bottom := column(from.X), to.Y, to.Y
	for {
		switch {
		case flood[from.Y]&here != 0:
			return North, true
		case flood[from.Y+2]&here != 0:
			return South, true
		case flood[from.Y+1]&(here<<1) != 0:
			return East, true
		case flood[from.Y+1]&(here>>1) != 0:
			return West, true
		}
		top, bottom = max(top-1, 0), min(bottom+1, g.size-1)
		var above, gained uint64
		for y := top; y <= bottom; y++ {
			before := flood[y+1]
			after := (before | before<<1 | before>>1 | above | flood[y+2]) & g.rows[y]
			flood[y+1], above, gained = after, before, gained|(after^before)
		}
		if gained == 0 {
			return North, false
		}
	}
}

// Distances holds the length of the shortest path from one cell to each of the others.
type Distances struct {
	grid *Grid
	// Counts the cells on the path, both ends included, so that 0 means no path.
	visits []uint16
}

// Distances searches the whole grid, breadth first, from one cell.
func (g *Grid) Distances(from Cell) Distances {
	size := g.size
	visits := make([]uint16, size*size)
	if !g.IsOpen(from) {
		return Distances{g, visits}
	}
	visits[from.Y*size+from.X] = 1
	// Only the search's front is kept, which mostly fits here, off the heap.
	front, behind := append(make([]Cell, 0, MaxSize), from), make([]Cell, 0, MaxSize)
	for count := uint16(2); len(front) > 0; count++ {
		front, behind = behind[:0], front
		for _, at := range behind {
			for d := North; d <= West; d++ {
				if next := at.Step(d); g.IsOpen(next) && visits[next.Y*size+next.X] == 0 {
					visits[next.Y*size+next.X] = count
					front = append(front, next)
				}
			}
		}
	}
	return Distances{g, visits}
}

// To returns the steps to a cell, and false if it is a wall or cut off.
func (d Distances) To(c Cell) (int, bool) {
	if !d.grid.IsOpen(c) {
		return 0, false
	}
	visits := int(d.visits[c.Y*d.grid.size+c.X])
	return max(visits-1, 0), visits > 0
}
