// App is the program that the end-to-end tests load. The page configures it through
// the global "appOptions", and calls into it through the global "app". Each start adds
// to the array "starts" what the program then sees of the global "path".
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"slices"
	"syscall/js"
	"time"

	"github.com/webmcpgo/webmcp-go/internal/browser/jsbridge"
	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e/app/tools"
	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/fetch"
	"github.com/webmcpgo/webmcp-go/webmcp/remote"
)

func main() {
	start, prefix := connectPage()
	ctx, quit := context.WithCancel(context.Background())
	all := tools.All(prefix, record, func(how string) { exit(how, quit) })
	switch start {
	case "exit":
		log.Fatal("cannot start")
	case "stall":
		select {}
	case "none":
		log.Print(webmcp.Serve(ctx))
	case "scenarios":
		log.Print(webmcp.Serve(ctx, tools.NewScenarios()...))
	case "page API":
		log.Print(webmcp.Serve(ctx, newPageAPITools()...))
	case "middleware":
		log.Print(webmcp.Serve(ctx, all[0], tools.AskInMiddleware(record)))
	case "visitor's first":
		registerForVisitor(ctx)
		log.Print(webmcp.Serve(ctx, all...))
	case "visitor's meanwhile":
		go registerForVisitor(ctx)
		log.Print(webmcp.Serve(ctx, all...))
	default:
		log.Print(webmcp.Serve(ctx, all...))
	}
}

func registerForVisitor(ctx context.Context) {
	if _, err := performAction(ctx, "register", []string{"my_orders", ""}); err != nil {
		log.Fatal(err)
	}
}

// registerSingleUseTool registers a tool that leaves during its first call.
func registerSingleUseTool(ctx context.Context, name string) (err error) {
	var once *webmcp.Registration
	handler := webmcp.Func(func(context.Context, struct{}) (string, error) {
		once.Unregister()
		return name, nil
	})
	once, err = webmcp.Register(ctx, webmcp.Tool{Name: name, Description: "Answers once.", Handler: handler})
	return err
}

// stopSync cancels the context of the last remote.SyncTools.
var stopSync context.CancelFunc

func registerRemote(ctx context.Context, path string, guarded []string) error {
	ctx, stopSync = context.WithCancel(ctx)
	guard := func(ctx context.Context, req webmcp.Request, next webmcp.Next) (json.RawMessage, error) {
		record("guard " + req.Tool)
		return next(ctx, req)
	}
	return remote.SyncTools(ctx, path, func(tools []webmcp.Tool) []webmcp.Tool {
		for i, tool := range tools {
			if slices.Contains(guarded, tool.Name) {
				tools[i].Middleware = []webmcp.Middleware{guard}
			}
		}
		return tools
	})
}

// registerSteps registers a tool whose handler replaces it with another.
func registerSteps(ctx context.Context) (err error) {
	var steps *webmcp.Registration
	next := newTool("next_step", func(context.Context, struct{}) (string, error) { return "second", nil })
	steps, err = webmcp.Register(ctx, newTool("step", func(ctx context.Context, _ struct{}) (string, error) {
		defer webmcp.ExpectTools()()
		return "first", steps.Replace(ctx, next)
	}))
	return err
}

func exit(how string, quit func()) {
	switch how {
	case "return":
		quit()
	case "fatal":
		time.Sleep(time.Millisecond)
		log.Fatal("fatal")
	case "exit":
		os.Exit(0)
	case "panic":
		go panic("in another goroutine")
	case "overflow":
		log.Print(recurseForever(0))
	}
}

func recurseForever(depth int) int {
	if depth < 0 {
		return 0
	}
	return recurseForever(depth+1) + 1
}

var (
	listed      []webmcp.RegisteredTool
	cancelFetch context.CancelFunc
)

func performAction(ctx context.Context, action string, args []string) (result string, err error) {
	var raw json.RawMessage
	switch action {
	case "register": // name, answer, exposedTo...
		_, err = webmcp.Register(ctx, webmcp.Tool{
			Name: args[0], Description: "Registered on request.", ExposedTo: args[2:],
			Handler: webmcp.Func(func(context.Context, struct{}) (string, error) { return args[1], nil }),
		})
	case "once": // name
		err = registerSingleUseTool(ctx, args[0])
	case "step":
		err = registerSteps(ctx)
	case "global": // name
		result = jsbridge.Text(js.Global().Get(args[0]))
	case "system": // uses each of the objects that Go's runtime takes from wasm_exec.js
		println("from the runtime")
		fmt.Println("from os.Stdout")
		_, err = os.ReadFile("missing")
		result, err = fmt.Sprint(os.Getpid(), " ", errors.Is(err, errors.ErrUnsupported)), nil
	case "list": // fromOrigins...
		listed, err = webmcp.GetTools(ctx, args...)
		for _, tool := range listed {
			result += tool.Name + "@" + tool.Origin + " "
		}
	case "call": // every tool of the last list with this name
		for _, tool := range listed {
			if tool.Name == args[0] && err == nil {
				var answer string
				answer, err = webmcp.ExecuteTool[string](ctx, tool, nil)
				result += answer + " "
			}
		}
	case "fetch": // path, origin
		ctx, cancelFetch = context.WithCancel(ctx)
		raw, err = fetch.Post[json.RawMessage](ctx, args[0], map[string]int{"n": 1}, fetch.Header("X-CSRF-Token", "t"), fetch.Origin(args[1]))
	case "cancel": // the last fetch
		cancelFetch()
	case "remote": // path, and the tools that get middleware on the page
		err = registerRemote(ctx, args[0], args[1:])
	case "stop remote":
		stopSync()
	case "navigator": // name
		_, err = webmcp.Register(ctx, webmcp.Tool{Name: args[0], Description: "Navigates.", Handler: webmcp.Func(tools.Go)})
	}
	return result + string(raw), err
}
