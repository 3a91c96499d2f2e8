package webmcp_test

import (
	"context"
	"fmt"
	"time"

	"github.com/webmcpgo/webmcp-go/webmcp"
)

func ExampleYielding() {
	ctx, cancel := context.WithTimeout(context.Background(), 50*time.Millisecond)
	defer cancel()
	ctx = webmcp.Yielding(ctx) // after the deadline is set

	for ctx.Err() == nil {
		continue // one step of a long search
	}
	fmt.Println(ctx.Err())
	// Output: context deadline exceeded
}
