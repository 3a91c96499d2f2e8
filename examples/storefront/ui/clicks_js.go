package ui

import (
	"math"
	"syscall/js"
)

// A click continues a gesture, such as a double click, if it follows the previous
// click within gestureMillis and is within driftPixels of the gesture's first.
const (
	gestureMillis = 500
	driftPixels   = 48
)

// A clickGuard keeps the rest of a gesture from activating what its first click
// put under the pointer, such as Pay or the next line's Remove.
type clickGuard struct {
	control    js.Value // the target of the gesture's first click
	x, y       float64  // the position of that click
	timeStamp  float64  // of the latest click
	clickCount int      // in the gesture
}

// allows reports whether click was meant for the control that it hit.
func (g *clickGuard) allows(click js.Value) bool {
	if click.Get("detail").Int() == 0 { // a key press
		return true
	}
	control := click.Get("target").Call("closest", "a, button, label")
	x, y, timeStamp := click.Get("clientX").Float(), click.Get("clientY").Float(), click.Get("timeStamp").Float()
	isRepeat := timeStamp-g.timeStamp < gestureMillis || click.Get("detail").Int() > 1 // the user's double click may be slower
	isNear := math.Hypot(x-g.x, y-g.y) < driftPixels
	if isRepeat && isNear && g.hasControlMoved() {
		g.timeStamp = timeStamp
		g.clickCount++
		return control.Equal(g.control)
	}
	*g = clickGuard{control, x, y, timeStamp, 1}
	return true
}

// hasControlMoved reports whether the gesture's first target has left the position where it was clicked.
func (g *clickGuard) hasControlMoved() bool {
	return g.control.Truthy() && !g.control.Call("contains", document.Call("elementFromPoint", g.x, g.y)).Bool()
}
