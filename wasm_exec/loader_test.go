package wasm_exec_test

import (
	"fmt"
	"go/build"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/webmcpgo/webmcp-go/wasm_exec"
)

func ExampleRuntime() {
	stock, err := os.ReadFile(filepath.Join(build.Default.GOROOT, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		log.Fatal(err)
	}
	script := wasm_exec.Runtime(stock) // serve it as wasm_exec.js
	fmt.Println(strings.Contains(string(script), string(stock)))
	// Output: true
}

func ExampleWorker() {
	name, _ := wasm_exec.Worker() // serve the content under this name, beside webmcp.js
	loader, err := wasm_exec.Loader("app.wasm", "wasm_exec.js", nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(strings.Contains(string(loader), name))
	// Output: true
}
