// The SDK's helpers, compiled natively, against known figures and plain definitions.
package tests

import (
	"maps"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"bout"
	"bout/arena"
	"bout/baseball"
)

func TestRngIsSplitMix64(t *testing.T) {
	rng := bout.NewRng(0)
	if got := rng.Uint64(); got != 0xe220a8397b1dcdaf {
		t.Errorf("first draw: %x", got)
	}
	// The next draws begin 0x6e78, 0x06c4, 0xf88b, 0x1b39 and 0x53cb.
	if got := rng.Below(720); got != 310 {
		t.Errorf("Below: %d", got)
	}
	items := []int{0, 1, 2, 3}
	bout.Shuffle(rng, items)
	if !slices.Equal(items, []int{1, 3, 2, 0}) {
		t.Errorf("Shuffle: %v", items)
	}
	if got := bout.Pick(rng, items); got != 3 {
		t.Errorf("Pick: %d", got)
	}
}

func TestPathsAreShortestAndTakeTheFirstDirection(t *testing.T) {
	rng := bout.NewRng(1)
	for _, size := range []int{1, 3, 15, 63, 64} {
		for density := range 5 {
			walls := make([]bool, size*size)
			for i := range walls {
				walls[i] = rng.Chance(density, 10)
			}
			checkPathsTo(t, arena.NewGrid(size, walls), arena.Cell{X: rng.Below(size), Y: rng.Below(size)})
			checkPathsTo(t, arena.NewGrid(size, walls), arena.Cell{X: size - 1, Y: 0})
		}
	}
}

func checkPathsTo(t *testing.T, grid *arena.Grid, to arena.Cell) {
	distances := grid.Distances(to)
	for y := -1; y <= grid.Size(); y++ {
		for x := -1; x <= grid.Size(); x++ {
			from := arena.Cell{X: x, Y: y}
			wantSteps, wantWay, hasStep := 0, arena.North, false
			for _, d := range arena.Directions {
				beyond, ok := distances.To(from.Step(d))
				if ok && from != to && grid.IsOpen(from) && (!hasStep || beyond+1 < wantSteps) {
					wantSteps, wantWay, hasStep = beyond+1, d, true
				}
			}
			if steps, ok := distances.To(from); steps != wantSteps || ok != (hasStep || from == to && grid.IsOpen(to)) {
				t.Fatalf("distance from %v to %v: %d %v, want %d", from, to, steps, ok, wantSteps)
			}
			if way, ok := grid.StepToward(from, to); way != wantWay || ok != hasStep {
				t.Fatalf("step from %v to %v: %v %v, want %v %v", from, to, way, ok, wantWay, hasStep)
			}
		}
	}
}

func TestAWallAnywhereStopsADash(t *testing.T) {
	grid := arena.NewGrid(3, []bool{false, true, false, false, false, false, false, false, false})
	for d, want := range map[arena.Direction]bool{arena.South: true, arena.East: false, arena.North: false} {
		if landing, ok := grid.DashLanding(arena.Cell{}, d, 2); ok != want || ok && landing != (arena.Cell{Y: 2}) {
			t.Errorf("%v: %v %v", d, landing, ok)
		}
	}
}

func TestAllCodesAreTheNumbersThatAreCodes(t *testing.T) {
	for digits, count := range map[int]int{3: 720, 4: 5040} {
		rules := baseball.Rules{Digits: digits}
		var want []baseball.Code
		for number := range 1 << 16 {
			if rules.IsCode(baseball.Code(number)) {
				want = append(want, baseball.Code(number))
			}
		}
		if len(want) != count || !slices.Equal(rules.AllCodes(), want) {
			t.Errorf("%d digits: %d codes, and AllCodes has %d", digits, len(want), len(rules.AllCodes()))
		}
	}
}

func TestTheFirstGuessSplitsTheCodesAsKnown(t *testing.T) {
	rules := baseball.Rules{Digits: 3}
	got := map[int]int{}
	for _, secret := range rules.AllCodes() {
		score := rules.Score(12, secret)
		got[score.Strikes*10+score.Balls]++
	}
	if !maps.Equal(got, map[int]int{0: 210, 1: 252, 2: 63, 3: 2, 10: 126, 11: 42, 12: 3, 20: 21, 30: 1}) {
		t.Error(got)
	}
}

func TestTheSDKPullsInNothingHeavy(t *testing.T) {
	list := exec.Command("go", "list", "-deps", "bout", "bout/arena", "bout/baseball", "bout/draw")
	list.Env = append(list.Environ(), "GOOS=wasip1", "GOARCH=wasm")
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range strings.Fields(string(out)) {
		if slices.Contains([]string{"fmt", "os", "reflect", "unicode", "time"}, name) {
			t.Errorf("every bot would link %s", name)
		}
	}
}
