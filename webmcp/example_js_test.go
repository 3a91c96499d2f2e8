package webmcp_test

import (
	"context"
	"fmt"

	"github.com/webmcpgo/webmcp-go/webmcp"
)

func ExampleExecuteTool() {
	ctx := context.Background()
	registration, _ := webmcp.Register(ctx, searchTool)
	defer registration.Unregister()

	tools, err := webmcp.GetTools(ctx)
	if err != nil {
		panic(err)
	}
	fmt.Println(webmcp.ExecuteTool[SearchOutput](ctx, tools[0], SearchInput{Query: "mug", Limit: 3}))
	// Output: {[3 kinds of mug]} <nil>
}

func ExampleWaitForTool() {
	ctx, stop := context.WithCancel(context.Background())
	stopped := make(chan error)
	go func() { stopped <- webmcp.Serve(ctx, searchTool) }()

	tool, err := webmcp.WaitForTool(ctx, "search_catalog")
	fmt.Println(tool.Description, err)
	stop()
	fmt.Println(<-stopped)
	// Output:
	// Find products by keyword. <nil>
	// context canceled
}

func ExampleWatch() {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	events := make(chan webmcp.Event, 10)
	if err := webmcp.Watch(ctx, func(e webmcp.Event) { events <- e }); err != nil {
		panic(err)
	}
	registration, _ := webmcp.Register(ctx, searchTool)
	defer registration.Unregister()
	fmt.Println((<-events).Kind)
	// Output: toolchange
}

func ExampleExpectTools() {
	ctx := context.Background()
	tools, _ := webmcp.Register(ctx)
	defer tools.Unregister()

	showCatalog := func() error {
		done := webmcp.ExpectTools()
		defer done()
		// Fetch what the new view needs, then:
		return tools.Replace(ctx, searchTool)
	}
	fmt.Println(showCatalog())
	// Output: <nil>
}

func ExampleFrame() {
	ctx := context.Background()
	registration, _ := webmcp.Register(ctx, searchTool)
	defer registration.Unregister()

	tools, _ := webmcp.GetTools(ctx)
	for _, tool := range tools {
		if tool.Frame.ID == 0 {
			fmt.Println(tool.Name, "is in this frame")
		} else {
			fmt.Println(tool.Name, "is in the frame", tool.Frame.Name, "at", tool.Frame.URL)
		}
	}
	// Output: search_catalog is in this frame
}
