package webmcp_test

import (
	"context"
	"fmt"
	"log"

	"github.com/webmcpgo/webmcp-go/webmcp"
)

func ExampleMountTools() {
	ctx := context.Background()
	// In the component's mount hook:
	unmount, err := webmcp.MountTools(ctx, webmcp.Tool{
		Name:        "count_rows",
		Description: "Count the rows of the table on the page.",
		Handler:     webmcp.Func(func(context.Context, struct{}) (int, error) { return 12, nil }),
	})
	if err != nil {
		log.Fatal(err)
	}
	defer unmount() // in its unmount hook

	tool, _ := webmcp.WaitForTool(ctx, "count_rows")
	fmt.Println(webmcp.ExecuteTool[int](ctx, tool, nil))
	// Output: 12 <nil>
}
