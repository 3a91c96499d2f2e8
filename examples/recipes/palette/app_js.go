package main

import (
	"slices"
	"sync"
	"syscall/js"
)

// This file is the front end as it was before it had tools.

var document = js.Global().Get("document")

type palette struct {
	mu     sync.Mutex
	colors []string
}

// startApp lets the person add colors with the page's picker.
func startApp() *palette {
	app := &palette{}
	picker := document.Call("querySelector", "input")
	picker.Call("addEventListener", "change", js.FuncOf(func(js.Value, []js.Value) any {
		app.add(picker.Get("value").String())
		return nil
	}))
	return app
}

// add stores a color, and draws it.
func (app *palette) add(color string) {
	app.mu.Lock()
	defer app.mu.Unlock()
	app.colors = append(app.colors, color)
	item := document.Call("createElement", "li")
	item.Set("textContent", color)
	item.Get("style").Set("borderLeft", "1em solid "+color)
	document.Call("querySelector", "ul").Call("append", item)
}

func (app *palette) list() []string {
	app.mu.Lock()
	defer app.mu.Unlock()
	return slices.Clone(app.colors)
}
