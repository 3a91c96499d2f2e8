//go:build !js

package main

import "os"

func publish(text string) { _, _ = os.Stdout.WriteString(text) }
