//go:build !wasm

// Package replay gives a bot the calls of a recorded match. Each game's ReplayCalls uses it.
package replay

import (
	"errors"
	"fmt"
	"strings"

	"bout"
	"bout/internal/calls"
)

// A Game says how to decode its values.
type Game[Setup, Observation any] struct {
	Name string
	// Types are texts that the file's description of the types must contain. The file's version fixes those of a built-in game.
	Types           []string
	ReadSetup       func(*calls.Words) Setup
	ReadObservation func(*calls.Words) Observation
}

// Run returns the answers by step. After an error, it returns those so far.
func Run[Setup, Observation, Command any, Bot interface{ Observe(Observation) Command }](
	path string, game Game[Setup, Observation], start func(Setup) Bot,
) (map[int]Command, error) {
	if start == nil {
		return nil, errors.New("no bot is registered: put the test in the package that calls Register from func init")
	}
	file, err := game.open(path)
	if err != nil {
		return nil, err
	}
	bout.Grant(bout.Limits{Fuel: file.Fuel, Bank: file.Bank})
	bout.SetParams(file.Params)

	var bot Bot
	answers := map[int]Command{}
	for _, call := range file.Calls {
		bout.ReplayStep = call.Step
		bout.SetFuelLeft(call.Allowance)
		if call.IsStart {
			setup := game.ReadSetup(call.Value)
			if err := call.Value.End(); err != nil {
				return answers, err
			}
			bot = start(setup)
		} else {
			seen := game.ReadObservation(call.Value)
			if err := call.Value.End(); err != nil {
				return answers, err
			}
			answers[call.Step] = bot.Observe(seen)
		}
	}
	return answers, nil
}

func (g Game[_, _]) open(path string) (*calls.File, error) {
	file, err := calls.Read(path)
	if err != nil {
		return nil, err
	}
	if file.Game != g.Name {
		return nil, fmt.Errorf("%s: it is for %s, and this bot plays %s", path, file.Game, g.Name)
	}
	for _, text := range g.Types {
		if !strings.Contains(file.Types, text) {
			return nil, fmt.Errorf("%s: its types are not those of this bot's game.wit", path)
		}
	}
	return file, file.CheckEarlyReads()
}
