// A test bot. The rule `damage` picks what it does: 1 is the probe, and the rest are in tricks.go.
// The probe logs every field that it is given, and plays every command in turn.
package main

import (
	"fmt"

	"bout"
	"bout/arena"
)

func init() { arena.Register(start) }

func main() {}

type probe struct {
	commands []arena.Command
}

func start(setup arena.Setup) arena.Bot {
	rules, cost := setup.Rules, setup.Rules.Cost
	if trick, ok := tricks[rules.Damage]; ok {
		return trickster{trick, rules}
	}
	fmt.Println("seed", setup.Seed)
	fmt.Println("rules", rules.Size, rules.TickLimit, rules.HP, rules.Damage, rules.EnergyMax, rules.EnergyRegen, rules.DashDistance)
	fmt.Println("cost", cost.Move, cost.Dash, cost.Strike, cost.Guard)
	fmt.Println("budget", bout.Budget().Fuel, bout.Budget().Bank)
	for y := range setup.Grid.Size() {
		row := ""
		for x := range setup.Grid.Size() {
			row += map[bool]string{true: ".", false: "#"}[setup.Grid.IsOpen(arena.Cell{X: x, Y: y})]
		}
		fmt.Println(row)
	}
	commands := []arena.Command{arena.Wait(), arena.Guard()}
	for _, d := range arena.Directions {
		commands = append(commands, arena.Move(d), arena.Dash(d), arena.Strike(d))
	}
	for _, command := range commands {
		fmt.Println(command, "costs", cost.Of(command))
	}
	return probe{commands}
}

func (p probe) Observe(seen arena.Observation) arena.Command {
	fmt.Println("tick", seen.Tick, "me", describe(seen.Me), "foe", describe(seen.Foe))
	return p.commands[seen.Tick%len(p.commands)]
}

func describe(f arena.Fighter) string {
	last := "-"
	if f.HasLast {
		last = f.Last.String()
	}
	return fmt.Sprint(f.X, f.Y, f.HP, f.Energy, " ", last)
}
