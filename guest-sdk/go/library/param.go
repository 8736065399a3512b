// Parameters: values that can be changed without editing the bot.

package bout

import "strconv"

// ParamValue lists the types that a parameter can have.
type ParamValue interface {
	bool | string | float32 | float64 |
		int | int8 | int16 | int32 | int64 | uint | uint8 | uint16 | uint32 | uint64
}

// Param returns the parameter key, converted to the type of fallback. If it is not set, it returns fallback.
// It panics if the value is not of that type.
func Param[T ParamValue](key string, fallback T) T {
	if text, isSet := hostParam(key); isSet {
		param{key, text}.store(&fallback)
	}
	return fallback
}

type param struct{ key, text string }

func (p param) store(target any) {
	switch value := target.(type) {
	case *bool:
		*value = p.boolean()
	case *string:
		*value = p.text
	case *float32:
		*value = float32(p.float(32))
	case *float64:
		*value = p.float(64)
	case *int:
		*value = int(p.signed(strconv.IntSize))
	case *int8:
		*value = int8(p.signed(8))
	case *int16:
		*value = int16(p.signed(16))
	case *int32:
		*value = int32(p.signed(32))
	case *int64:
		*value = p.signed(64)
	case *uint:
		*value = uint(p.unsigned(strconv.IntSize))
	case *uint8:
		*value = uint8(p.unsigned(8))
	case *uint16:
		*value = uint16(p.unsigned(16))
	case *uint32:
		*value = uint32(p.unsigned(32))
	case *uint64:
		*value = p.unsigned(64)
	}
}

func (p param) refusal(expected string) string {
	return `the parameter "` + p.key + `" is "` + p.text + `", which is not like its default; set it to ` + expected
}

func (p param) integerRefusal(lowest, highest string) string {
	return p.refusal("an integer from " + lowest + " to " + highest + ", or make the default a float")
}

// The text in lower case, without the space around it. Package strings would add Unicode's tables to every bot.
func (p param) plain() string {
	isSpace := func(letter byte) bool { return letter == ' ' || '\t' <= letter && letter <= '\r' }
	text := []byte(p.text)
	for len(text) > 0 && isSpace(text[0]) {
		text = text[1:]
	}
	for len(text) > 0 && isSpace(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	for i, letter := range text {
		if 'A' <= letter && letter <= 'Z' {
			text[i] += 'a' - 'A'
		}
	}
	return string(text)
}

func (p param) boolean() bool {
	switch p.plain() {
	case "true", "1":
		return true
	case "false", "0":
		return false
	}
	panic(p.refusal("true or false"))
}

func (p param) signed(bits int) int64 {
	number, err := strconv.ParseInt(p.plain(), 10, bits)
	if lowest := int64(-1) << (bits - 1); err != nil {
		panic(p.integerRefusal(strconv.FormatInt(lowest, 10), strconv.FormatInt(^lowest, 10)))
	}
	return number
}

func (p param) unsigned(bits int) uint64 {
	text := p.plain()
	if text != "" && text[0] == '+' {
		text = text[1:]
	}
	number, err := strconv.ParseUint(text, 10, bits)
	if err != nil {
		panic(p.integerRefusal("0", strconv.FormatUint(^uint64(0)>>(64-bits), 10)))
	}
	return number
}

func (p param) float(bits int) float64 {
	text := p.plain()
	number, err := strconv.ParseFloat(text, bits)
	// ParseFloat also takes "inf", "nan" and hexadecimal.
	isDecimal := true
	for _, letter := range text {
		isDecimal = isDecimal && letter != 'n' && letter != 'x'
	}
	if err != nil || !isDecimal {
		panic(p.refusal("a finite number"))
	}
	return number
}
