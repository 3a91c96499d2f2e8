package host

import (
	"slices"
	"sync"
	"syscall/js"

	"github.com/webmcpgo/webmcp-go/internal/browser/jsbridge"
)

// frameIDs numbers the other frames as they are first seen. An index would
// not do: it shifts, and window.frames leaves out the frames in shadow trees.
var frameIDs struct {
	sync.Mutex
	byWindow js.Value // a WeakMap, made on first use
	last     int
}

// ReadFrames describes the frame of each tool.
func ReadFrames(tools []Listed) []Frame {
	frames := make([]Frame, len(tools))
	for i := range tools {
		owner := tools[i].object.owner
		if i > 0 && owner.Equal(tools[i-1].object.owner) {
			frames[i] = frames[i-1]
		} else {
			frames[i] = readFrame(owner)
		}
	}
	return frames
}

// appendFrameTree appends frame and its descendants, except for those in shadow trees.
func appendFrameTree(frames []js.Value, frame js.Value) []js.Value {
	if slices.ContainsFunc(frames, frame.Equal) {
		return frames
	}
	frames = append(frames, frame)
	for i := range get(frame, "length").Int() {
		frames = appendFrameTree(frames, get(frame, i))
	}
	return frames
}

// listFrames returns the page's frames. Searching open shadow trees too visits every element.
func listFrames(searchShadowTrees bool) []js.Value {
	frames := appendFrameTree(nil, get(window, "top"))
	frames = appendFrameTree(frames, window) // which may be in a shadow tree itself
	for i := 0; searchShadowTrees && i < len(frames); i++ {
		if isSameOrigin(frames[i]) {
			frames = appendShadowFrames(frames, get(frames[i], "document"))
		}
	}
	return frames
}

// getShadowRoot is a JavaScript function of an element, so that Array.map needs no call into Go for each.
var getShadowRoot = sync.OnceValue(func() js.Value {
	property := window.Get("Object").Call("getOwnPropertyDescriptor", window.Get("Element").Get("prototype"), "shadowRoot")
	return window.Get("Function").Get("call").Call("bind", property.Get("get"))
})

// appendShadowFrames appends the frames of the open shadow trees under root.
func appendShadowFrames(frames []js.Value, root js.Value) []js.Value {
	elements := jsbridge.Call(root, "querySelectorAll", "*")
	shadowRoots := js.ValueOf([]any{}).Get("map").Call("call", elements, getShadowRoot()).Call("filter", window.Get("Boolean"))
	for i := range shadowRoots.Length() {
		iframes := jsbridge.Call(shadowRoots.Index(i), "querySelectorAll", "iframe")
		for j := range iframes.Length() {
			frames = appendFrameTree(frames, get(iframes.Index(j), "contentWindow"))
		}
		frames = appendShadowFrames(frames, shadowRoots.Index(i))
	}
	return frames
}

func isSameOrigin(frame js.Value) bool {
	return jsbridge.Try(func() { get(frame, "document") }) == nil
}

func readFrame(source js.Value) (frame Frame) {
	// A window of another origin throws for each of its details.
	_ = jsbridge.Try(func() {
		frame.ID = getFrameID(source)
		frame.URL = jsbridge.Text(get(get(source, "location"), "href"))
		frame.Name = jsbridge.Text(get(source, "name"))
		if frame.Name == "" {
			frame.Name = jsbridge.Text(get(get(source, "frameElement"), "id"))
		}
	})
	return frame
}

func getFrameID(source js.Value) int {
	if source.Equal(window) {
		return 0
	}
	frameIDs.Lock()
	defer frameIDs.Unlock()
	if frameIDs.byWindow.IsUndefined() {
		frameIDs.byWindow = window.Get("WeakMap").New()
	}
	if id := frameIDs.byWindow.Call("get", source); !id.IsUndefined() {
		return id.Int()
	}
	frameIDs.last++
	if jsbridge.IsObject(source) { // and not the null of a frame that has gone
		frameIDs.byWindow.Call("set", source, frameIDs.last)
	}
	return frameIDs.last
}
