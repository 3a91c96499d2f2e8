//go:build !js

package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// A Tab is a page in a running Chrome, and the context for chromedp's actions on it.
type Tab struct {
	context.Context
	// Close closes the tab and, if it is the first, the browser.
	Close func()
}

// Commands returns the context in which to send the tab a command of the DevTools protocol.
func (t *Tab) Commands() context.Context {
	return cdp.WithExecutor(t, chromedp.FromContext(t).Target)
}

// Inject runs a script at the start of every document that the tab loads from now on.
//
// In a frame, the script must not read document.modelContext before the page's own
// scripts run: Chromium 156 may then make a context that never answers.
func (t *Tab) Inject(script string) error {
	_, err := page.AddScriptToEvaluateOnNewDocument(script).Do(t.Commands())
	return err
}

// Eval awaits a JavaScript expression and decodes its value into result, unless
// that is nil. Each %s in format stands for an argument, as JSON.
func (t *Tab) Eval(result any, format string, args ...any) error {
	expression := format
	if len(args) > 0 {
		literals := make([]any, len(args))
		for i, arg := range args {
			literal, err := json.Marshal(arg)
			if err != nil {
				return err
			}
			literals[i] = literal
		}
		expression = fmt.Sprintf(format, literals...)
	}
	err := chromedp.Run(t, chromedp.Evaluate(expression, result, func(p *runtime.EvaluateParams) *runtime.EvaluateParams {
		return p.WithAwaitPromise(true)
	}))
	if thrown, ok := errors.AsType[*runtime.ExceptionDetails](err); ok && thrown.Exception != nil {
		return errors.New(Describe(thrown.Exception))
	}
	return err
}

// Describe returns a JavaScript value as the console would show it.
func Describe(v *runtime.RemoteObject) string {
	var text string
	if json.Unmarshal(v.Value, &text) == nil {
		return text
	}
	if v.Description != "" {
		return v.Description
	}
	return string(v.Value)
}

// OnConsole calls fn, which must not block, with each console message and each
// uncaught exception. The level of an exception is "uncaught".
func (t *Tab) OnConsole(fn func(level, text string)) {
	chromedp.ListenTarget(t, func(event any) {
		switch e := event.(type) {
		case *runtime.EventConsoleAPICalled:
			parts := make([]string, len(e.Args))
			for i, arg := range e.Args {
				parts[i] = Describe(arg)
			}
			fn(string(e.Type), strings.Join(parts, " "))
		case *runtime.EventExceptionThrown:
			fn("uncaught", e.ExceptionDetails.Error())
		}
	})
}
