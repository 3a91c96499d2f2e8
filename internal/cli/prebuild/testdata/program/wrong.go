//go:build wrong

package main

func init() { echo[of[chan int]]("wrong", nil) }
