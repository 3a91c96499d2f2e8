// Package logger asks about its process as it is initialized, as Kubernetes' logger does.
package logger

import "os"

var (
	Program = os.Args[0]
	Process = os.Getpid()
)
