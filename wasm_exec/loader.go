// Package wasm_exec starts a Go module in a page, and serves it there.
//
// [Loader], [Runtime] and [Worker] write the scripts that "webmcp build" puts in a site, and
// [Handler] serves that site from a Go server. Go's own wasm_exec.js is not here: a
// build takes it from the toolchain, because the two must match.
package wasm_exec

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/browser/script"
	"github.com/webmcpgo/webmcp-go/internal/server/precompressed"
)

// Loader returns webmcp.js, for a build made without the webmcp command.
//
// The script lists the tools of manifest, which is tools.json or nil, and starts
// the module at wasmURL on the script at runtimeURL, which [Runtime] makes. Both
// URLs are relative to the script's own.
func Loader(wasmURL, runtimeURL string, manifest []byte) ([]byte, error) {
	var file struct{ Tools []json.RawMessage }
	if manifest != nil {
		if err := json.Unmarshal(manifest, &file); err != nil {
			return nil, fmt.Errorf("wasm_exec: the manifest: %w", err)
		}
	}
	tools := append([]json.RawMessage{}, file.Tools...) // never null
	workerName, _ := Worker()
	config, err := json.Marshal(map[string]any{"wasm": wasmURL, "runtime": runtimeURL, "worker": workerName, "tools": tools})
	if err != nil {
		return nil, fmt.Errorf("wasm_exec: %w", err)
	}
	return script.WithConfig(script.Loader, config), nil
}

// Runtime returns the script to serve at [Loader]'s runtimeURL, given the file
// lib/wasm/wasm_exec.js of the toolchain that built the module.
//
// That file uses and sets the globals fs, process, path and Go. The result keeps
// its own, so that it and the page cannot break each other.
func Runtime(wasmExec []byte) []byte {
	return []byte(strings.Replace(script.Runtime, script.RuntimeSlot, string(wasmExec), 1))
}

// Worker returns the script that a loader with data-worker imports. Serve it beside
// the loader under the returned name, which changes with the content.
func Worker() (name string, content []byte) {
	content = []byte(script.Worker)
	return "worker." + precompressed.ComputeID(content) + ".js", content
}
