//go:build !wasm

// Parameters that a bot reads before any test runs.

package calls

import (
	"fmt"
	"maps"
	"slices"
)

// Variable is the environment variable that names a file of calls, whose parameters and limits apply from the beginning.
const Variable = "BOUT_CALLS"

// A Param is the answer to a request for a parameter.
type Param struct {
	Text  string
	IsSet bool
}

// ReadEarly has the parameters that were read while the packages were initialized.
var ReadEarly = map[string]Param{}

// CheckEarlyReads fails if the bot already holds a parameter that differs from this file's.
func (f *File) CheckEarlyReads() error {
	for _, key := range slices.Sorted(maps.Keys(ReadEarly)) {
		if text, isSet := f.Params[key]; ReadEarly[key] != (Param{text, isSet}) {
			const advice = "%s: the bot read the parameter %q before the test began; run the test with %s=%s in its environment"
			return fmt.Errorf(advice, f.Path, key, Variable, f.Path)
		}
	}
	return nil
}
