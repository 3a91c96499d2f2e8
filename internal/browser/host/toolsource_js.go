package host

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"syscall/js"
	"time"

	"github.com/webmcpgo/webmcp-go/internal/browser/jsbridge"
	"github.com/webmcpgo/webmcp-go/internal/call/envelope"
)

// A new ToolSource is empty, and fires no event if its frame has no tools, so only a
// timeout tells an empty frame from a slow one. The timeouts are counted in ticks, so that
// one long task on the main thread cannot use them up. Each tick is twice as long as the last.
const (
	firstTickInterval = 8 * time.Millisecond
	// emptyFrameTicks, 56 ms, is the timeout for a frame that has had no tools so far.
	emptyFrameTicks = 3
	// unknownFrameTicks, 0.5 s, is the timeout for a frame that is listed for the first time.
	unknownFrameTicks = 6
	// expectedToolsTicks, 8 s, is the timeout for a frame that is known to have tools.
	expectedToolsTicks = 10
)

// toolSources is the [Host] over ToolSource, of the current specification.
//
// It keeps one observer for each frame and list of origins. An observer's list may lag,
// so Tools reads a new ToolSource, and uses the observer to know how long to wait for it.
type toolSources struct {
	constructor js.Value

	mu          sync.Mutex
	observers   []*toolSource
	originLists [][]string // each list of origins that Tools was given
}

// A toolSource is one ToolSource object.
type toolSource struct {
	object, controller, frame js.Value
	origins                   []string
	isInitialized             bool // an empty list means an empty frame; guarded by toolSources.mu
}

func (s *toolSource) getTools() js.Value { return get(s.object, "tools") }
func (s *toolSource) hasTools() bool     { return get(s.getTools(), "length").Truthy() }
func (s *toolSource) close()             { s.controller.Call("abort") }

func (t *toolSources) open(frame js.Value, origins []string) *toolSource {
	controller := jsbridge.NewController()
	options := map[string]any{"fromOrigins": toArray(origins), "signal": controller.Get("signal")}
	return &toolSource{object: t.constructor.New(frame, options), controller: controller, frame: frame, origins: origins}
}

// observeFrames returns an observer for each of frames that may have tools for origins,
// and closes the observers of removed frames. It panics with what JavaScript throws.
func (t *toolSources) observeFrames(frames []js.Value, origins []string) (observers []*toolSource) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.observers = slices.DeleteFunc(t.observers, func(observer *toolSource) bool {
		isRemoved := get(observer.frame, "closed").Truthy()
		if isRemoved {
			observer.close()
		}
		return isRemoved
	})
	if !slices.ContainsFunc(t.originLists, func(list []string) bool { return slices.Equal(list, origins) }) {
		t.originLists = append(t.originLists, origins)
	}
	for _, frame := range frames {
		if len(origins) == 0 && !isSameOrigin(frame) {
			continue
		}
		index := slices.IndexFunc(t.observers, func(observer *toolSource) bool {
			return observer.frame.Equal(frame) && slices.Equal(observer.origins, origins)
		})
		if index < 0 {
			index = len(t.observers)
			t.observers = append(t.observers, t.open(frame, origins))
		}
		observers = append(observers, t.observers[index])
	}
	return observers
}

func (t *toolSources) Tools(ctx context.Context, origins []string) ([]Listed, error) {
	origins = slices.Clone(origins)
	var objects js.Value
	var err error
	if thrown := jsbridge.Try(func() { objects, err = t.listObjects(ctx, origins) }); thrown != nil {
		return nil, thrown
	}
	if err != nil {
		return nil, err
	}
	return readList(objects, origins)
}

// listObjects returns an array of the Tool objects of all frames.
func (t *toolSources) listObjects(ctx context.Context, origins []string) (js.Value, error) {
	changed := make(chan struct{}, 1)
	notify := func(js.Value) {
		if len(changed) == 0 {
			changed <- struct{}{}
		}
	}
	observers := t.observeFrames(listFrames(true), origins)
	sources := make([]*toolSource, len(observers))
	for i, observer := range observers {
		sources[i] = t.open(observer.frame, origins)
		defer sources[i].close()
		defer jsbridge.Listen(sources[i].object, "change", notify)()
		defer jsbridge.Listen(observer.object, "change", notify)()
	}

	ticker := time.NewTicker(firstTickInterval)
	defer ticker.Stop()
	for tickCount := 0; t.mustWait(observers, sources, tickCount); {
		select {
		case <-ctx.Done():
			return js.Undefined(), ctx.Err()
		case <-changed:
		case <-ticker.C:
			tickCount++
			ticker.Reset(firstTickInterval << tickCount)
		}
	}

	objects := js.ValueOf([]any{})
	for _, source := range sources {
		objects = objects.Call("concat", source.getTools())
	}
	return objects, ctx.Err()
}

// mustWait reports whether one of the new sources may still receive its first list.
func (t *toolSources) mustWait(observers, sources []*toolSource, tickCount int) (mustWait bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	ownToolCount, _ := countOwnTools()
	for i, observer := range observers {
		if observer.hasTools() || tickCount >= unknownFrameTicks {
			observer.isInitialized = true
		}
		timeoutTicks := emptyFrameTicks
		if observer.hasTools() || ownToolCount > 0 && observer.frame.Equal(window) {
			timeoutTicks = expectedToolsTicks
		} else if !observer.isInitialized {
			timeoutTicks = unknownFrameTicks
		}
		if !sources[i].hasTools() && tickCount < timeoutTicks {
			mustWait = true
		}
	}
	return mustWait
}

// Execute looks the tool up again if its registration has gone. The host reports
// that before it runs anything, and a tool cannot imitate the host's exceptions.
func (t *toolSources) Execute(ctx context.Context, tool *Listed, arguments []byte) (string, error) {
	text, err := executeObject(ctx, tool.object.value, arguments)
	thrown, isException := errors.AsType[*jsbridge.Exception](err)
	if !isException || thrown.Name != "NotFoundError" && thrown.Name != "InvalidStateError" {
		return text, err
	}
	current, err := findAgain(ctx, t, tool)
	if err != nil {
		return "", err
	}
	return executeObject(ctx, current.object.value, arguments)
}

// executeObject calls Tool.execute. Promise.allSettled keeps the rejection's cause readable.
func executeObject(ctx context.Context, tool js.Value, arguments []byte) (text string, err error) {
	outcomes, err := jsbridge.Await(ctx, func(signal js.Value) js.Value {
		result := jsbridge.CallSoon(tool, "execute", jsbridge.Parse(arguments), map[string]any{"signal": signal})
		return jsbridge.Call(get(window, "Promise"), "allSettled", []any{result})
	})
	if err != nil {
		return "", err
	}
	if thrown := jsbridge.Try(func() { text, err = readOutcome(get(outcomes, 0)) }); thrown != nil {
		return "", thrown
	}
	return text, err
}

// readOutcome returns the JSON of a result, or of the failure object for a ToolExecutionError.
func readOutcome(outcome js.Value) (string, error) {
	if jsbridge.Text(get(outcome, "status")) == "fulfilled" {
		return cmp.Or(jsbridge.Text(jsbridge.Stringify(get(outcome, "value"))), "null"), nil
	}
	reason := get(outcome, "reason")
	name := jsbridge.Text(get(reason, "name"))
	message := jsbridge.Text(get(reason, "message"))
	switch name {
	case "ToolExecutionError":
		return string(readRejection(message, get(reason, "cause")).JSON()), nil
	case "AbortError":
		return "", newUnloadedError()
	}
	return "", &jsbridge.Exception{Name: name, Message: message}
}

// readRejection takes the code and the outcome from cause only if it is a failure object.
func readRejection(message string, cause js.Value) *envelope.Failure {
	var failure *envelope.Failure
	_ = jsbridge.Try(func() { // a structured clone need not be JSON
		failure = envelope.ReadResult(jsbridge.Stringify(cause).String()).Failure()
	})
	return cmp.Or(failure, &envelope.Failure{Message: cmp.Or(message, "The tool failed and gave no reason.")})
}
