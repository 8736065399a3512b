// A test bot that leans on Go's runtime: maps, goroutines, sleep, printing, and garbage for a collection every tick.
// Its moves follow a map's order and the scheduler's, so a replay differs if either does.
package main

import (
	"fmt"
	"runtime"
	"sync"
	"time"

	"bout/arena"
)

func init() { arena.Register(start) }

func main() {}

type litterer struct {
	rules  arena.Rules
	visits map[arena.Cell]int
	// Filled by a goroutine that outlives each call.
	beats chan time.Time
}

var litter []byte

func start(setup arena.Setup) arena.Bot {
	bot := &litterer{setup.Rules, map[arena.Cell]int{}, make(chan time.Time)}
	go func() {
		for {
			time.Sleep(time.Second)
			bot.beats <- time.Now()
		}
	}()
	return bot
}

func (l *litterer) Observe(seen arena.Observation) arena.Command {
	l.visits[seen.Me.Cell]++
	before := time.Now()
	if beat := <-l.beats; seen.Tick == 0 && beat.Sub(before) < time.Second {
		panic("the sleep took no time")
	}

	rated := make(chan map[arena.Direction]int, len(arena.Directions))
	var workers sync.WaitGroup
	for _, d := range arena.Directions {
		workers.Add(1)
		go func() {
			defer workers.Done()
			time.Sleep(time.Millisecond)
			for range 8 {
				litter = make([]byte, 128<<10)
			}
			rated <- map[arena.Direction]int{d: l.visits[seen.Me.Step(d)], d.Opposite(): 0}
		}()
	}
	workers.Wait()

	if seen.Tick == l.rules.TickLimit-1 {
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		fmt.Println("collections", stats.NumGC)
	} else {
		fmt.Println("visited", len(l.visits))
	}
	for d := range <-rated {
		return arena.Move(d)
	}
	return arena.Wait()
}
