// Package search does not import the SDK, so only the order of initialization makes its seed differ between matches.
package search

import (
	"context"
	"math/rand"
	"runtime"
	"time"
)

var Generator = rand.New(rand.NewSource(time.Now().UnixNano()))

// UntilTimeout yields, since a context's timer can fire only then.
func UntilTimeout() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Millisecond)
	defer cancel()
	for ctx.Err() == nil {
		runtime.Gosched()
	}
}
