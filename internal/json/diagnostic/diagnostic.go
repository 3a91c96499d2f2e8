// Package diagnostic collects what is wrong with a JSON value, by path, in words
// meant for an agent.
package diagnostic

import (
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
)

// MaxErrors is how many errors a List keeps.
const MaxErrors = 20

// UnsafeInteger is the message for an integer that JavaScript would round.
const UnsafeInteger = "must be between -9007199254740991 and 9007199254740991, the range in which JSON integers are exact; " +
	`a larger one needs a string field (the tool's author can add ",string" to its json tag)`

// A Step leads from a value to one of its parts.
type Step struct {
	key   string
	index int // -1 for a member
}

// Member is the step to the member named key.
func Member(key string) Step { return Step{key, -1} }

// Element is the step to element i.
func Element(i int) Step { return Step{"", i} }

// formatPath spells a path as JavaScript would: lines[1].quantity.
func formatPath(path []Step) string {
	text := ""
	for _, step := range path {
		switch {
		case step.index >= 0:
			text += "[" + strconv.Itoa(step.index) + "]"
		case !isWord(step.key):
			text += "[" + Quote(step.key) + "]"
		default:
			text += "." + step.key
		}
	}
	if text == "" {
		return "(root)"
	}
	return strings.TrimPrefix(text, ".")
}

func isWord(s string) bool {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-$"
	return s != "" && len(s) <= 64 && strings.Trim(s, letters) == ""
}

// A List is the errors that a walk has found, and where it is. The zero List is
// empty, and at the root.
type List struct {
	path  []Step
	lines []string
	more  bool
}

// Enter takes a step down.
func (l *List) Enter(step Step) { l.path = append(l.path, step) }

// Leave takes the last step back.
func (l *List) Leave() { l.path = l.path[:len(l.path)-1] }

// Depth counts the steps taken.
func (l *List) Depth() int { return len(l.path) }

// Add records an error at the current path.
func (l *List) Add(message string) {
	if len(l.lines) == MaxErrors {
		l.more = true
		return
	}
	l.lines = append(l.lines, formatPath(l.path)+": "+message)
}

// Len counts the errors that are kept.
func (l *List) Len() int { return len(l.lines) }

// Full reports whether an error has been left out, so that looking on is futile.
func (l *List) Full() bool { return l.more }

// Err returns the errors, one to a line, or nil.
func (l *List) Err() error {
	if l.lines == nil {
		return nil
	}
	text := strings.Join(l.lines, "\n")
	if l.more {
		text += "\n(only the first " + strconv.Itoa(MaxErrors) + " faults are shown)"
	}
	return errors.New(text)
}

// Quote quotes s for a message, cut short if it is long.
func Quote(s string) string { return QuoteWhole(Clip(s, 64)) }

// Clip cuts s to about limit bytes, marking the cut.
func Clip(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	for limit > 0 && !utf8.RuneStart(s[limit]) {
		limit--
	}
	return s[:limit] + "..."
}

// Show describes a value briefly.
func Show(v jsontree.Node) string {
	switch v.Kind() {
	case jsontree.Array:
		return "an array"
	case jsontree.Object:
		return "an object"
	case jsontree.String:
		return Quote(v.Text())
	}
	return Clip(v.Text(), 64)
}

// QuoteWhole quotes s for a message, however long it is.
func QuoteWhole(s string) string { return string(jsontree.AppendString(nil, s)) }
