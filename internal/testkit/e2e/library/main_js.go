// Library is the program for the end-to-end tests of package webmcp's own
// features. The page calls into it through the global "library".
package main

import (
	"context"
	"encoding/json"
	"log"
	"sync"
	"syscall/js"
	"time"

	"github.com/webmcpgo/webmcp-go/internal/browser/jsbridge"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

var (
	window = js.Global()
	tools  *webmcp.Registration
)

func main() {
	ctx := context.Background()
	var err error
	if tools, err = webmcp.Register(ctx, allTools()...); err != nil {
		log.Fatal(err)
	}
	window.Set("library", map[string]any{
		"frames":          async(askEveryFrame),
		"changeRoute":     async(changeRoute),
		"callThenList":    async(callThenList),
		"spinInCallback":  callback(spinInCallback),
		"lockInCallback":  callback(lockInCallback),
		"leaveInCallback": callback(leaveInCallback),
	})
	log.Print(webmcp.Serve(ctx))
}

func tool[In, Out any](name string, fn func(context.Context, In) (Out, error)) webmcp.Tool {
	return webmcp.Tool{Name: name, Description: "The test tool " + name + ".", Handler: webmcp.Func(fn)}
}

func allTools() []webmcp.Tool {
	return []webmcp.Tool{tool("fail", fail), tool("spin", spin), tool("where", where), tool("leave", leave)}
}

// callback returns a function that runs fn directly inside js.FuncOf.
func callback(fn func() string) js.Func {
	return js.FuncOf(func(js.Value, []js.Value) any { return fn() })
}

// async returns a function that gives a promise of fn's result as JSON, or of its error.
func async(fn func(context.Context) (any, error)) js.Func {
	return js.FuncOf(func(js.Value, []js.Value) any {
		promise, resolve := jsbridge.NewPromise()
		go func() {
			result, err := fn(context.Background())
			if err != nil {
				result = "error: " + err.Error()
			}
			text, _ := json.Marshal(result)
			resolve.Invoke(string(text))
		}()
		return promise
	})
}

type failure struct {
	Code    string `json:"code"`
	Message string `json:"message"`
	Size    string `json:"size,omitempty" jsonschema:"enum=small,enum=large"`
}

func fail(_ context.Context, in failure) (string, error) {
	return "", &webmcp.Error{Code: in.Code, Message: in.Message}
}

func where(context.Context, struct{}) (string, error) {
	if hook := window.Get("onWhere"); hook.Truthy() {
		hook.Invoke()
	}
	return window.Get("location").Get("search").String(), nil
}

// askEveryFrame returns each "where" tool's frame, by its answer.
func askEveryFrame(ctx context.Context) (any, error) {
	listed, err := webmcp.GetTools(ctx)
	if err != nil {
		return nil, err
	}
	frames := map[string]webmcp.Frame{}
	for _, tool := range listed {
		if tool.Name != "where" {
			continue
		}
		answer, err := webmcp.ExecuteTool[string](ctx, tool, nil)
		if err != nil {
			return nil, err
		}
		frames[answer] = tool.Frame
	}
	return frames, nil
}

func changeRoute(ctx context.Context) (any, error) {
	done := webmcp.ExpectTools()
	defer done()
	if _, err := jsbridge.Await(ctx, func(js.Value) js.Value { return window.Call("fetch", "route") }); err != nil {
		return nil, err
	}
	return "changed", tools.Replace(ctx, tool("where", where))
}

// leave withdraws every tool, itself too.
func leave(context.Context, struct{}) (string, error) {
	tools.Unregister()
	return "left", nil
}

func leaveInCallback() string {
	tools.Unregister()
	return "left"
}

func callThenList(ctx context.Context) (any, error) {
	found, err := webmcp.WaitForTool(ctx, "leave")
	if err != nil {
		return nil, err
	}
	answer, err := webmcp.ExecuteTool[string](ctx, found, nil)
	if err != nil {
		return nil, err
	}
	listed, err := webmcp.GetTools(ctx)
	return []any{answer, len(listed)}, err
}

type spinInput struct {
	Poll     string `json:"poll,omitempty" jsonschema:"enum=Done,enum=Err"`
	Deadline string `json:"deadline,omitempty" jsonschema:"enum=before,enum=after"`
}

const timeout = 30 * time.Millisecond

// state is held by spin, as a program's own data would be.
var (
	state       sync.Mutex
	stateWanted bool
)

// spin never blocks. It ends with its context, or when the page sets the global "enough".
func spin(ctx context.Context, in spinInput) (string, error) {
	state.Lock()
	defer state.Unlock()
	ctx, cancel := derive(ctx, in.Deadline)
	defer cancel()
	window.Set("spinning", true)
	defer window.Set("spinning", false)
	for !window.Get("enough").Truthy() && !stateWanted {
		if hasEnded(ctx, in.Poll) {
			return ctx.Err().Error(), nil
		}
	}
	return "enough", nil
}

func derive(ctx context.Context, deadline string) (context.Context, context.CancelFunc) {
	type key struct{}
	cancel := func() {}
	switch deadline {
	case "before":
		ctx, cancel = context.WithTimeout(ctx, timeout)
	case "after":
		ctx, cancel = context.WithTimeout(webmcp.Yielding(ctx), timeout)
	}
	return context.WithValue(webmcp.Yielding(ctx), key{}, "derived"), cancel
}

func hasEnded(ctx context.Context, poll string) bool {
	if poll == "Err" {
		return ctx.Err() != nil
	}
	select {
	case <-ctx.Done():
		return true
	default:
		return false
	}
}

func spinInCallback() string {
	result, _ := spin(context.Background(), spinInput{Deadline: "before"})
	return result
}

// lockInCallback waits for a spin that is waiting for the page.
func lockInCallback() string {
	stateWanted = true
	state.Lock()
	defer state.Unlock()
	return "locked"
}
