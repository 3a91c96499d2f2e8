package main

import "syscall/js"

func publish(text string) {
	js.Global().Set("report", text)
	select {}
}
