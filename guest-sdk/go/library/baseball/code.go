// Codes: which there are, and how they score.

package baseball

import "math/bits"

// Code is distinct digits read as a decimal number: with three digits, 12 is "012".
// Write 12 and not 012, which Go reads as octal.
type Code uint16

// Score counts the right digits in the right place, and those in the wrong place.
type Score struct {
	Strikes, Balls int
}

// AllCodes returns every code, in ascending order, in a slice of the caller's own.
func (r Rules) AllCodes() []Code {
	count := 1
	for place := range r.Digits {
		count *= 10 - place
	}
	return appendCodes(make([]Code, 0, count), 0, 0, r.Digits)
}

// appendCodes adds every way to extend a prefix, whose digits are the bits of `used`.
func appendCodes(codes []Code, prefix Code, used uint, digitsLeft int) []Code {
	for digit := range Code(10) {
		switch {
		case used&(1<<digit) != 0:
		case digitsLeft <= 1:
			codes = append(codes, prefix*10+digit)
		default:
			codes = appendCodes(codes, prefix*10+digit, used|1<<digit, digitsLeft-1)
		}
	}
	return codes
}

// IsCode reports whether a number is a code. Answering with any other is a violation.
func (r Rules) IsCode(code Code) bool {
	var used uint
	for range r.Digits {
		bit := uint(1) << (code % 10)
		if used&bit != 0 {
			return false
		}
		used |= bit
		code /= 10
	}
	return code == 0
}

// Score returns what a guess scores against a secret. Both must be codes.
func (r Rules) Score(guess, secret Code) Score {
	var score Score
	var guessed, hidden uint64
	g, s := uint64(guess), uint64(secret)
	for range r.Digits {
		if g%10 == s%10 {
			score.Strikes++
		}
		guessed |= 1 << (g % 10)
		hidden |= 1 << (s % 10)
		g, s = g/10, s/10
	}
	score.Balls = bits.OnesCount64(guessed&hidden) - score.Strikes
	return score
}

// Fits reports whether a code could be the secret, given one scored guess.
func (r Rules) Fits(code Code, clue Scored) bool {
	return r.Score(clue.Guess, code) == clue.Score
}

// Format spells a code as a replay does, with its leading zero: "012".
func (r Rules) Format(code Code) string {
	text := make([]byte, r.Digits)
	for i := len(text) - 1; i >= 0; i-- {
		text[i] = '0' + byte(code%10)
		code /= 10
	}
	return string(text)
}
