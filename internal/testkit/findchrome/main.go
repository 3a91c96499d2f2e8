// Findchrome tells the Makefile whether there is a Chrome: it prints the path, or fails.
package main

import (
	"fmt"
	"log"

	"github.com/webmcpgo/webmcp-go/internal/cli/browser"
)

func main() {
	log.SetFlags(0)
	path, err := browser.Find()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("Using", path)
}
