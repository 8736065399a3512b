//go:build !wasm

// The stand-ins for the host that `go test` uses.
package tests

import (
	"slices"
	"testing"

	"bout"
)

func TestFuelCountsDownToZeroAndIsGrantedAgain(t *testing.T) {
	defaults := bout.Budget()
	defer bout.Grant(defaults)
	if first, second := bout.FuelLeft(), bout.FuelLeft(); first != 120_000_000 || second != 119_990_000 {
		t.Errorf("with the default limits: %d, then %d", first, second)
	}

	limits := bout.Limits{Fuel: 10_000, Bank: 5_000}
	bout.Grant(limits)
	readings := []uint64{bout.FuelLeft(), bout.FuelLeft(), bout.FuelLeft(), bout.FuelLeft()}
	if !slices.Equal(readings, []uint64{15_000, 5_000, 0, 0}) || bout.Budget() != limits {
		t.Errorf("after Grant: %v with %v", readings, bout.Budget())
	}
}
