//go:build !wasm

// Stand-ins for the host, so that `go test` and editors work on a bot.

package bout

import "sync"

// Nothing meters native code, so each reading uses some fuel: a search that runs until its fuel is low still stops.
const fuelPerReading = 10_000

var (
	mutex    sync.Mutex
	granted  = Limits{Fuel: 20_000_000, Bank: 100_000_000}
	fuelLeft = granted.Fuel + granted.Bank
)

// Grant sets the limits and fills the bank, as before a match's first Observe. It exists only outside the sandbox,
// for tests. All tests of a package share the fuel, so call it at the start of each one that reads FuelLeft.
func Grant(limits Limits) {
	mutex.Lock()
	defer mutex.Unlock()
	granted = limits
	fuelLeft = limits.Fuel + limits.Bank
}

func hostBudget() Limits {
	mutex.Lock()
	defer mutex.Unlock()
	return granted
}

func hostFuelLeft() uint64 {
	mutex.Lock()
	defer mutex.Unlock()
	before := fuelLeft
	fuelLeft -= min(fuelLeft, fuelPerReading)
	return before
}

func hostLog(line string) {
	println(line)
}
