// Palette is a Go front end that has been given tools.
package main

import (
	"context"
	"log"

	"github.com/webmcpgo/webmcp-go/webmcp"
)

type addInput struct {
	Color string `json:"color" jsonschema:"pattern=^#[0-9a-f]{6}$" jsonschema_description:"Such as #ff8800."`
}

func addTool(app *palette) webmcp.Tool {
	return webmcp.Tool{
		Name:        "add_color",
		Description: "Add a color to the palette on the page. Returns all its colors.",
		Annotations: webmcp.Annotations{ModifiesHint: true, TrustedContentHint: true},
		Handler: webmcp.Func(func(_ context.Context, in addInput) ([]string, error) {
			app.add(in.Color) // what the picker's listener calls
			return app.list(), nil
		}),
	}
}

func main() {
	app := startApp()
	log.Fatal(webmcp.Serve(context.Background(), addTool(app), exportTool(app))) // in place of select {}
}
