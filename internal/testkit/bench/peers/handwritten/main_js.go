// Handwritten serves the search tool without a tool library.
package main

import (
	"github.com/webmcpgo/webmcp-go/internal/testkit/bench/catalog"
	"github.com/webmcpgo/webmcp-go/internal/testkit/bench/peers/hand"
)

func main() {
	hand.Register(catalog.Name, catalog.Description, catalog.Search)
	select {}
}
