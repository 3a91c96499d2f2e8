//go:build file

package main

import "github.com/webmcpgo/webmcp-go/webmcp"

func init() { echo[of[[]webmcp.File]]("file", []string{`["data:text/csv;name=a.csv,b"]`, `["b"]`}) }
