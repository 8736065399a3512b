// The random source that every SDK shares.

package bout

// Rng is SplitMix64. It draws the same numbers in every SDK, and is a Source for math/rand/v2.
type Rng struct {
	state uint64
}

// NewRng starts a sequence, usually from the setup's seed.
func NewRng(seed uint64) *Rng {
	return &Rng{state: seed}
}

// Uint64 returns the next 64 bits.
func (r *Rng) Uint64() uint64 {
	r.state += 0x9e3779b97f4a7c15
	z := r.state
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Below returns a number from 0 to n-1, or 0 if n is 0, with one draw. It panics if n is negative or needs over 32 bits.
func (r *Rng) Below(n int) int {
	if uint64(n) > 1<<32-1 {
		panic("bout: Below needs a bound from 0 to 4294967295")
	}
	return int((r.Uint64() >> 32) * uint64(n) >> 32)
}

// Chance is true `times` in `outOf`, with one draw.
func (r *Rng) Chance(times, outOf int) bool {
	return r.Below(outOf) < times
}

// Pick returns one of the items, with one draw. It panics if there are none.
func Pick[T any](r *Rng, items []T) T {
	if len(items) == 0 {
		panic("bout: Pick needs at least one item")
	}
	return items[r.Below(len(items))]
}

// Shuffle puts the items in random order: Fisher-Yates, from the last down.
func Shuffle[T any](r *Rng, items []T) {
	for i := len(items) - 1; i > 0; i-- {
		j := r.Below(i + 1)
		items[i], items[j] = items[j], items[i]
	}
}
