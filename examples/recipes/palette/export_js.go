package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/webmcpgo/webmcp-go/webmcp"
)

type exportInput struct {
	Format string `json:"format" jsonschema:"enum=txt,enum=svg" jsonschema_description:"A list, or a picture."`
}

type exportOutput struct {
	File webmcp.File `json:"file"`
}

func exportTool(app *palette) webmcp.Tool {
	return webmcp.Tool{
		Name:        "export_palette",
		Description: "Export the palette as a file. The page shows a link, which the user clicks to save it.",
		Annotations: webmcp.Annotations{ModifiesHint: true, TrustedContentHint: true},
		Handler: webmcp.Func(func(_ context.Context, in exportInput) (exportOutput, error) {
			if in.Format == "svg" {
				return exportOutput{webmcp.File{Name: "palette.svg", MediaType: "image/svg+xml", Data: renderSVG(app.list())}}, nil
			}
			text := strings.Join(app.list(), "\n")
			return exportOutput{webmcp.File{Name: "palette.txt", MediaType: "text/plain", Data: []byte(text)}}, nil
		}),
	}
}

// renderSVG draws the colors. They need no escaping, since the picker and the tool's pattern admit only #rrggbb.
func renderSVG(colors []string) []byte {
	svg := fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="40">`, 40*len(colors))
	for i, color := range colors {
		svg = fmt.Appendf(svg, `<rect x="%d" width="40" height="40" fill="%s"/>`, 40*i, color)
	}
	return append(svg, "</svg>"...)
}
