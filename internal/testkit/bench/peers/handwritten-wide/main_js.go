// Handwritten-wide serves the wide comparison's tools without a tool library.
package main

import (
	"strconv"
	"syscall/js"

	"github.com/webmcpgo/webmcp-go/internal/testkit/bench/catalog"
	"github.com/webmcpgo/webmcp-go/internal/testkit/bench/peers/hand"
	"github.com/webmcpgo/webmcp-go/internal/testkit/bench/shapes"
)

func main() {
	if count := js.Global().Get("toolsToDefine").Int(); count > 0 {
		hand.Register("search", catalog.Description, catalog.Search)
		for i, register := range hundred()[1:count] {
			register("t" + strconv.Itoa(i))
		}
	} else {
		hand.Register("order", "Shape.", shapes.TakeOrder)
		hand.Register("loose", "Shape.", shapes.TakeLoose)
		hand.Register("echo", "Shape.", shapes.Echo)
		hand.Register("nils", "Shape.", shapes.Nils)
		hand.Register("mixed", "Shape.", shapes.Mixed)
		hand.Register("watchful", "Shape.", shapes.Watchful)
	}
	select {}
}
