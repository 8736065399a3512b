//go:build !wasm

// Stand-ins for the host's parameters, and what a replay of calls sets.

package bout

import (
	"maps"
	"os"
	"runtime"
	"strings"

	"bout/internal/calls"
)

// ReplayStep is the step that a game's ReplayCalls is in, for a conditional breakpoint. It exists only outside the sandbox.
var ReplayStep int

var params map[string]string

// SetParams replaces all parameters. It exists only outside the sandbox, for tests.
func SetParams(texts map[string]string) {
	mutex.Lock()
	defer mutex.Unlock()
	params = maps.Clone(texts)
}

// SetFuelLeft sets what FuelLeft returns next. It exists only outside the sandbox, for tests.
func SetFuelLeft(fuel uint64) {
	mutex.Lock()
	defer mutex.Unlock()
	fuelLeft = fuel
}

// A bot's package-level variables get their values before any test runs, so only the environment can reach them.
func init() {
	path := os.Getenv(calls.Variable)
	if path == "" {
		return
	}
	file, err := calls.Read(path)
	if err != nil {
		panic(calls.Variable + ": " + err.Error())
	}
	Grant(Limits{file.Fuel, file.Bank})
	SetFuelLeft(file.Calls[0].Allowance)
	SetParams(file.Params)
}

func hostParam(key string) (text string, isSet bool) {
	mutex.Lock()
	defer mutex.Unlock()
	text, isSet = params[key]
	if isInitializing() {
		calls.ReadEarly[key] = calls.Param{Text: text, IsSet: isSet}
	}
	return text, isSet
}

// Whether the caller runs for a package-level variable or an init function.
func isInitializing() bool {
	var callers [64]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers[:])])
	for {
		frame, hasMore := frames.Next()
		if strings.HasPrefix(frame.Function, "runtime.doInit") {
			return true
		}
		if !hasMore {
			return false
		}
	}
}
