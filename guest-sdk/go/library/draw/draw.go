// Package draw puts shapes over the viewer's picture of the current step.
//
// Lengths are in the units of the game's picture. In the arena, the middle of the cell (x, y) is at (x, y).
// A colour is a role: "seat0", "seat1" and so on, "accent", "good", "bad", "text", "muted" or "none". "" gives the default.
//
// Shapes travel in the log, so they are private and cost fuel. One with a number that is not finite is skipped, and so
// is one that needs over 64 KiB.
package draw

// Number lists the types of a coordinate, so that a cell's need no conversion.
type Number interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~float32 | ~float64
}

// A Point is x and y.
type Point [2]float64

// At makes a Point from any type of number.
func At[N Number](x, y N) Point { return Point{float64(x), float64(y)} }

// A Style changes the look of one shape.
type Style func(*shape)

// Stroke gives a shape an outline of this colour.
func Stroke(colour string) Style { return func(s *shape) { s.stroke = colour } }

// StrokeWidth sets the width of a line or an outline.
func StrokeWidth(width float64) Style { return func(s *shape) { s.measure("stroke_width", width) } }

// Opacity is from 0 to 1.
func Opacity(opacity float64) Style { return func(s *shape) { s.measure("opacity", opacity) } }

// Size sets the height of text.
func Size(size float64) Style { return func(s *shape) { s.measure("size", size) } }

// Circle draws a circle around (x, y).
func Circle[N Number](x, y N, r float64, colour string, styles ...Style) {
	s := beginAt("circle", At(x, y), colour)
	s.measure("r", r)
	s.end(styles)
}

// Rect draws a rectangle whose top left corner is (x, y).
func Rect[N Number](x, y N, width, height float64, colour string, styles ...Style) {
	s := beginAt("rect", At(x, y), colour)
	s.measure("width", width)
	s.measure("height", height)
	s.end(styles)
}

// Line draws a line through the points.
func Line(points []Point, colour string, styles ...Style) {
	s := begin("line", "")
	s.stroke = colour
	s.points(points)
	s.end(styles)
}

// Polygon draws the area that the points enclose.
func Polygon(points []Point, colour string, styles ...Style) {
	s := begin("polygon", colour)
	s.points(points)
	s.end(styles)
}

// Text draws a label at (x, y).
func Text[N Number](x, y N, label, colour string, styles ...Style) {
	s := beginAt("text", At(x, y), colour)
	s.text("text", label)
	s.end(styles)
}
