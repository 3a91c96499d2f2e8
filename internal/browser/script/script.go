// Package script holds the JavaScript that visitors download.
//
// The page script, in page/, exists once in each document. It owns registration, open
// calls, the dialog, duplicate calls and navigation; page/protocol.d.ts is its interface.
// The loader and a server's script both contain it, and provide tools to it.
//
// Each directory with a main.js is bundled into DIRECTORY.min.js.
// After an edit, run "go generate" here and commit the result.
package script

import _ "embed"

//go:generate go run ../../testkit/minify

// Loader is webmcp.js, without the constant CONFIG; see loader/globals.d.ts.
//
//go:embed loader.min.js
var Loader string

// Remote forwards calls to a remote.Handler, given the constant CONFIG; see remote/types.d.ts.
//
//go:embed remote.min.js
var Remote string

// Worker is the ES module that runs a program in a worker; see worker/main.js.
//
//go:embed worker.min.js
var Worker string

// Runtime wraps Go's wasm_exec.js, which replaces [RuntimeSlot].
//
//go:embed runtime.js
var Runtime string

// RuntimeSlot is a comment in [Runtime].
const RuntimeSlot = "// WASM_EXEC"
