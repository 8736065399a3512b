// The host's param, as the canonical ABI spells it.

package bout

import (
	"runtime"
	"unsafe"

	"bout/internal/inbox"
)

// The host calls back into Go for the text's memory, so what it writes to must not be on a stack, which can move.
var (
	paramText  [32 << 10]byte
	paramGiven struct {
		isSome          bool
		address, length uint32
	}
	// Copying the text allocates, and that can let another goroutine run.
	isParamInUse bool
)

//go:wasmimport bout:games/host@1.0.0 param
//go:noescape
func storeParam(key string, given unsafe.Pointer)

func hostParam(key string) (text string, isSet bool) {
	for isParamInUse {
		runtime.Gosched()
	}
	isParamInUse = true
	inbox.Address = unsafe.Pointer(&paramText)
	storeParam(key, unsafe.Pointer(&paramGiven))
	inbox.Address = nil
	if isSet = paramGiven.isSome; isSet {
		text = string(unsafe.Slice((*byte)(unsafe.Add(nil, paramGiven.address)), paramGiven.length))
	}
	isParamInUse = false
	return text, isSet
}
