//go:build logger

package main

import _ "github.com/webmcpgo/webmcp-go/internal/cli/prebuild/testdata/program/logger"
