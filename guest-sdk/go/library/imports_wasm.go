// The host's functions, as the canonical ABI spells them.

package bout

import "unsafe"

//go:wasmimport bout:games/host@1.0.0 budget
//go:noescape
func storeBudget(limits unsafe.Pointer)

func hostBudget() Limits {
	var limits [2]uint64
	storeBudget(unsafe.Pointer(&limits))
	return Limits{Fuel: limits[0], Bank: limits[1]}
}

//go:wasmimport bout:games/host@1.0.0 fuel-left
func hostFuelLeft() uint64

//go:wasmimport bout:games/host@1.0.0 log
//go:noescape
func hostLog(line string)
