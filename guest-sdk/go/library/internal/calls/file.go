//go:build !wasm

// Package calls reads the file that `bout rerun --calls FILE` writes.
package calls

import (
	"fmt"
	"os"
	"strings"
)

const version = "1"

// A File is what one bot was given in a match.
type File struct {
	Path, Game string
	// Types is JSON.
	Types      string
	Fuel, Bank uint64
	Params     map[string]string
	// The first is a start.
	Calls []Call
}

// A Call is a start or an observation.
type Call struct {
	IsStart   bool
	Step      int
	Allowance uint64
	// Value is the setup or the observation.
	Value *Words
}

// Read checks everything but the calls' values, which only the game can decode.
func Read(path string) (*File, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	lines := strings.Split(string(content), "\n")
	first := strings.Fields(lines[0])
	switch {
	case len(first) == 0 || first[0] != "bout-calls":
		return nil, fmt.Errorf("%s: it is not a file of calls; `bout rerun --calls FILE` writes one", path)
	case len(first) < 3 || lines[len(lines)-1] != "":
		return nil, fmt.Errorf("%s: it is cut off; write it again with `bout rerun --calls FILE`", path)
	case first[1] != version:
		return nil, fmt.Errorf("%s: it has version %s, and this SDK reads version %s; update the SDK", path, first[1], version)
	}
	file := &File{Path: path, Game: first[2], Params: map[string]string{}}
	for index, line := range lines {
		if fields := strings.Fields(line); len(fields) > 0 {
			words := &Words{path: path, line: index + 1, left: fields[1:]}
			if file.add(fields[0], words); words.err != nil {
				return nil, words.err
			}
		}
	}
	if len(file.Calls) == 0 {
		return nil, fmt.Errorf("%s: it has no calls, so it may be cut off", path)
	}
	return file, nil
}

func (f *File) add(kind string, words *Words) {
	switch kind {
	case "types":
		f.Types = words.next()
	case "budget":
		f.Fuel, f.Bank = words.Unsigned(64), words.Unsigned(64)
	case "param":
		key := words.Text()
		f.Params[key] = words.Text()
	case "start", "observe":
		call := Call{IsStart: kind == "start", Step: int(words.Unsigned(31)), Allowance: words.Unsigned(64), Value: words}
		if call.IsStart {
			// The bot's seed. This SDK derives nothing from it; only Go's runtime does.
			words.Unsigned(64)
		} else if len(f.Calls) == 0 {
			words.Fail("the bot has not been started")
		}
		f.Calls = append(f.Calls, call)
	}
}
