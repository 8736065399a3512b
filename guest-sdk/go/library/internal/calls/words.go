//go:build !wasm

// The words of one line.

package calls

import (
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"
)

// Words gives a line's words in order. After the first problem it gives zeros, and End reports that problem.
type Words struct {
	path string
	line int
	left []string
	err  error
}

// Fail notes a problem, unless there is one already.
func (w *Words) Fail(format string, args ...any) {
	if w.err == nil {
		w.err = fmt.Errorf("%s, line %d: %s", w.path, w.line, fmt.Sprintf(format, args...))
	}
	w.left = nil
}

// End returns the line's first problem. Words that are left over are one.
func (w *Words) End() error {
	if len(w.left) > 0 {
		w.Fail("it has too many words")
	}
	return w.err
}

func (w *Words) next() string {
	if len(w.left) == 0 {
		w.Fail("it has too few words")
		return ""
	}
	word := w.left[0]
	w.left = w.left[1:]
	return word
}

func parse[T any](w *Words, expected string, convert func(string) (T, error)) T {
	word := w.next()
	value, err := convert(word)
	if err != nil {
		w.Fail("%.40q is not %s", word, expected)
		var zero T
		return zero
	}
	return value
}

// Unsigned reads an integer of that many bits.
func (w *Words) Unsigned(bits int) uint64 {
	return parse(w, "an integer in its range", func(word string) (uint64, error) { return strconv.ParseUint(word, 10, bits) })
}

// Signed reads an integer of that many bits.
func (w *Words) Signed(bits int) int64 {
	return parse(w, "an integer in its range", func(word string) (int64, error) { return strconv.ParseInt(word, 10, bits) })
}

// Float reads a float of that many bits.
func (w *Words) Float(bits int) float64 {
	return parse(w, "a number", func(word string) (float64, error) { return strconv.ParseFloat(word, bits) })
}

// Int reads an unsigned integer of up to 16 bits, for the built-in games.
func (w *Words) Int() int {
	return int(w.Unsigned(16))
}

// Case reads the position of one of count cases.
func (w *Words) Case(count int) int {
	position := w.Unsigned(32)
	if position >= uint64(count) {
		w.Fail("%d is not from 0 to %d", position, count-1)
		return 0
	}
	return int(position)
}

// Bool reads a bool, or whether an option has a value.
func (w *Words) Bool() bool {
	return w.Case(2) == 1
}

// Text reads a string.
func (w *Words) Text() string {
	return parse(w, "a string in hexadecimal", func(word string) (string, error) {
		digits, isText := strings.CutPrefix(word, "x")
		if !isText {
			return "", strconv.ErrSyntax
		}
		bytes, err := hex.DecodeString(digits)
		return string(bytes), err
	})
}

// List reads a length, and that many items.
func List[T any](w *Words, item func() T) []T {
	length := w.Unsigned(32)
	if length > uint64(len(w.left)) {
		w.Fail("it has too few words")
		return nil
	}
	items := make([]T, length)
	for i := range items {
		items[i] = item()
	}
	return items
}

// Pointer reads an option, and gives nil if it has no value.
func Pointer[T any](w *Words, item func() T) *T {
	if !w.Bool() {
		return nil
	}
	value := item()
	return &value
}
