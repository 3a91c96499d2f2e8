// Server serves the guide's build.
package main

import (
	"log"
	"net/http"
	"os"

	"github.com/webmcpgo/webmcp-go/wasm_exec"
)

func main() {
	site := wasm_exec.Handler{FS: os.DirFS("dist"), OriginTrial: os.Getenv("ORIGIN_TRIAL")}
	log.Fatal(http.ListenAndServe("localhost:8080", site))
}
