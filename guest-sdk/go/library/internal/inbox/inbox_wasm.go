// Package inbox tells cabi_realloc where the host may put a parameter's text.
package inbox

import "unsafe"

// Address is set only while the host's param runs.
var Address unsafe.Pointer
