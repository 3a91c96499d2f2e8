//go:build !unix

package gocmd

import "os/exec"

// killAsGroup has nothing to do where Ctrl-C reaches every process of the console.
func killAsGroup(*exec.Cmd) {}
