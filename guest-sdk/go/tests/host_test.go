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

func TestSetParamsReplacesAllParameters(t *testing.T) {
	defer bout.SetParams(nil)
	bout.SetParams(map[string]string{"depth": "9"})
	bout.SetParams(map[string]string{"caution": "0.25", "name": " a "})
	depth, caution, name := bout.Param("depth", 3), bout.Param("caution", 0.7), bout.Param("name", "")
	if depth != 3 || caution != 0.25 || name != " a " {
		t.Errorf("%d, %g, %q", depth, caution, name)
	}
}
