// What the test bots share.
package main

import (
	"fmt"
	"math"
	"strings"

	"bout"
	"bout/draw"
)

var name = bout.Param("name", "nobody")

func main() {}

func reportParams() {
	digit := map[bool]int{true: 1}
	fmt.Println(digit[bout.Param("flag", false)], bout.Param("count", 1), bout.Param("small", uint8(2)),
		bout.Param("lowest", int64(3)), bout.Param("highest", uint64(4)), bout.Param("single", float32(0.5)),
		bout.Param("caution", 0.7), "["+name+"]", bout.Param("unset", "default"), digit[bout.Param("off", true)])
}

// If each read kept its text, they would need more than the bot's memory.
func readLongParamOften() int {
	for range bout.Param("reads", 0) {
		bout.Param("padded", "")
	}
	return len(bout.Param("padded", ""))
}

func drawEverything() {
	points := []draw.Point{draw.At(0, 0), {1.5, -2}, {3, 4e12}}
	draw.Circle(1, 2, 0.25, "good")
	draw.Rect(-0.5, 0.001, 3, 4, "")
	draw.Line(points[:2], "bad")
	draw.Polygon(points, "")
	draw.Text(1, 2, "5% \"q\" \\ \n\t\x7f é 🎲 \u2028 \xff\x00", `a"b`)

	draw.Circle(math.NaN(), 0, 1, "")
	draw.Line([]draw.Point{{0, 0}, {1, math.Inf(1)}}, "")
	draw.Text(0, 0, strings.Repeat("\n", 20_000), "")

	draw.Text(0, 0, "styled", "", draw.Stroke("accent"), draw.StrokeWidth(0.1), draw.Opacity(0), draw.Size(2))
}

// A mixer depends on all that it has been given, so an answer that is made from it shows any value that was misread.
type mixer struct{ state uint64 }

func (m *mixer) below(bound int, values ...any) int {
	for _, letter := range fmt.Sprint(values...) {
		m.state = m.state*31 + uint64(letter)
	}
	return bout.NewRng(m.state).Below(bound)
}
