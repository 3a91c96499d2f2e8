//go:build !js

// Server is a small shop whose pages are rendered, and whose tools run, on the
// server. It has no WebAssembly and no build step:
//
//	go run ./examples/server
//
// Agents in the browser get the tools from one script tag. MCP clients get the same at /mcp.
package main

import (
	"flag"
	"log"
	"net/http"
	"time"
)

func main() {
	addr := flag.String("addr", "127.0.0.1:8080", "the `address` to listen on")
	flag.Parse()
	site, err := newSite(newStore())
	if err != nil {
		log.Fatal(err)
	}
	log.Printf("Serving http://%s/", *addr)
	server := &http.Server{Addr: *addr, Handler: site, ReadHeaderTimeout: time.Minute}
	log.Fatal(server.ListenAndServe())
}
