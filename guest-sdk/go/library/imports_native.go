//go:build !wasm

// Stand-ins for the host, so that `go test` and editors work on a bot. Nothing burns fuel here.

package bout

func hostBudget() Limits {
	return Limits{Fuel: 20_000_000, Bank: 100_000_000}
}

func hostFuelLeft() uint64 {
	limits := hostBudget()
	return limits.Fuel + limits.Bank
}

func hostLog(line string) {
	println(line)
}
