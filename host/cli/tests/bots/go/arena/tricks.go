// What the test bot does under each value of the rule `damage`, every tick.

package main

import (
	secure "crypto/rand"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"strings"

	"bout"
	"bout/arena"
)

var drawnAtLoad = rand.Uint64()

var tricks = map[int]func(arena.Rules){
	2: printEveryWay,
	3: giveUp,
	4: func(arena.Rules) { fmt.Printf("%d\n%d\n%s\n", drawnAtLoad, rand.Uint64(), secure.Text()) },
	5: func(rules arena.Rules) { fmt.Println("depth", descend(rules.HP*rules.EnergyRegen*1000)) },
	6: func(arena.Rules) { bout.Log(strings.Repeat("€", 30_000)) },
	7: func(arena.Rules) { fmt.Println(bout.FuelLeft()) },
}

type trickster struct {
	trick func(arena.Rules)
	rules arena.Rules
}

func (t trickster) Observe(arena.Observation) arena.Command {
	t.trick(t.rules)
	return arena.Wait()
}

func printEveryWay(arena.Rules) {
	fmt.Println("fmt", "é😀")
	println("builtin", 42)
	fmt.Fprintln(os.Stderr, "stderr")
	log.SetFlags(0)
	log.Print("log")
	bout.Log("broken \xff text")
}

func giveUp(arena.Rules) {
	panic("out of ideas")
}

func descend(depth int) int {
	if depth == 0 {
		return 0
	}
	return descend(depth-1) + 1
}
