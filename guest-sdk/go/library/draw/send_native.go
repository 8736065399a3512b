//go:build !wasm

package draw

// OnShape gets each shape's JSON, if a test sets it. It exists only outside the sandbox, where shapes are not logged.
var OnShape func(json string)

func send(line string) {
	if OnShape != nil {
		OnShape(line[len(prefix):])
	}
}
