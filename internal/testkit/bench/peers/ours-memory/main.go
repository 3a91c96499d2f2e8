// Ours-memory is a server's side of the memory section. It takes arguments on
// standard input, and prints the bytes by which its heap grew, for each of the
// calls that it had under way at once.
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"runtime"
	"sync"

	"github.com/webmcpgo/webmcp-go/internal/testkit/bench/shapes"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

const atOnce, inARow = 4, 2

func main() {
	arguments, err := io.ReadAll(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	tool := webmcp.Tool{Name: "heavy", Description: "Shape.", Handler: webmcp.Func(shapes.TakeHeavy)}
	before := memory()
	var callers sync.WaitGroup
	for range atOnce {
		callers.Go(func() {
			for range inARow {
				_, _ = tool.Call(context.Background(), arguments) // the module's run looks at the outcome
			}
		})
	}
	callers.Wait()
	fmt.Print((memory() - before) / atOnce)
}

// memory returns all that Go has ever taken from the system.
func memory() uint64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.Sys
}
