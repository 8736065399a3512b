// A shape as a line of JSON. encoding/json would make a bot much larger.

package draw

import (
	"math"
	"strconv"
	"unicode/utf16"
)

const (
	prefix = "bout:draw "
	// The host takes a longer line as a crash.
	maxLineBytes = 64 << 10
)

type shape struct {
	line      []byte
	stroke    string
	isSkipped bool
}

func begin(kind, fill string) *shape {
	s := &shape{line: make([]byte, 0, 128)}
	s.write(prefix + `{"shape":"`)
	s.write(kind)
	s.write(`"`)
	if fill != "" {
		s.text("fill", fill)
	}
	return s
}

func beginAt(kind string, at Point, fill string) *shape {
	s := begin(kind, fill)
	s.measure("x", at[0])
	s.measure("y", at[1])
	return s
}

func (s *shape) end(styles []Style) {
	for _, style := range styles {
		if style != nil {
			style(s)
		}
	}
	if s.stroke != "" {
		s.text("stroke", s.stroke)
	}
	s.write("}")
	if !s.isSkipped {
		send(string(s.line))
	}
}

func (s *shape) write(json string) {
	s.line = append(s.line, json...)
	s.isSkipped = s.isSkipped || len(s.line) > maxLineBytes
}

func (s *shape) key(name string) {
	s.line = append(append(append(s.line, `,"`...), name...), `":`...)
}

func (s *shape) number(value float64) {
	s.isSkipped = s.isSkipped || math.IsNaN(value) || math.IsInf(value, 0)
	s.line = strconv.AppendFloat(s.line, value, 'g', -1, 64)
}

func (s *shape) measure(name string, value float64) {
	s.key(name)
	s.number(value)
}

func (s *shape) points(points []Point) {
	s.write(`,"points":[`)
	for i, point := range points {
		if s.isSkipped {
			return
		}
		if i > 0 {
			s.write(",")
		}
		s.write("[")
		s.number(point[0])
		s.write(",")
		s.number(point[1])
		s.write("]")
	}
	s.write("]")
}

// Writes only printable ASCII, so that no reader finds a line break in it. What is not UTF-8 becomes U+FFFD.
func (s *shape) text(name, value string) {
	if len(value) > maxLineBytes {
		s.isSkipped = true
		return
	}
	s.key(name)
	s.write(`"`)
	for _, letter := range value {
		switch {
		case ' ' <= letter && letter <= '~' && letter != '"' && letter != '\\':
			s.line = append(s.line, byte(letter))
		case letter <= 0xffff:
			s.escape(letter)
		default:
			high, low := utf16.EncodeRune(letter)
			s.escape(high)
			s.escape(low)
		}
	}
	s.write(`"`)
}

func (s *shape) escape(unit rune) {
	const digits = "0123456789abcdef"
	s.line = append(s.line, '\\', 'u', digits[unit>>12], digits[unit>>8&15], digits[unit>>4&15], digits[unit&15])
}
