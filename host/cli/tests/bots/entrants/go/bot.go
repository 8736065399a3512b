// A bot with a second package and a data file, which seeds a generator from the clock.
package main

import (
	_ "embed"
	"fmt"
	"os"
	"time"

	"bot/search"
	"bout"
	"bout/arena"
)

//go:embed weights.bin
var weights string

type entrant struct{}

func (entrant) Observe(arena.Observation) arena.Command {
	fmt.Println("seeded generator", search.Generator.Int())
	fmt.Println("seeded time", time.Now().Unix())
	fmt.Fprintln(os.Stderr, "weight", weights[2:3])
	fmt.Printf("1 ms is %dM fuel\n", (fuelOf(search.UntilTimeout)+500_000)/1_000_000)
	return arena.Wait()
}

func fuelOf(work func()) uint64 {
	before := bout.FuelLeft()
	work()
	return before - bout.FuelLeft()
}

func init() { arena.Register(func(arena.Setup) arena.Bot { return entrant{} }) }

func main() {}
