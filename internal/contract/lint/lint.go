// Package lint checks tool definitions against the limits of the hosts that run them,
// what model providers accept, and what a model needs to use them.
package lint

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/webmcpgo/webmcp-go/internal/call/descriptor"
)

// Chrome's recommended maximums, in characters, and Lighthouse's in tools.
const (
	nameBudget        = 30
	descriptionBudget = 500
	parameterBudget   = 150
	toolBudget        = 40
)

// Past these, ChatGPT's browser is reported to disable every tool of the page.
const (
	toolLimit = 100
	byteLimit = 65536
)

// A Finding is one problem to fix.
type Finding struct {
	Tool    string `json:"tool,omitempty"` // empty for the page as a whole
	Problem string `json:"problem"`
	Fix     string `json:"cure,omitempty"` // the member of "webmcp check --json" keeps its released name
	Error   bool   `json:"error"`          // some agents get no tools; otherwise it is a warning
}

func (f Finding) String() string {
	text := "warning: "
	if f.Error {
		text = "error: "
	}
	if f.Tool != "" {
		text += f.Tool + ": "
	}
	if f.Fix == "" {
		return text + f.Problem
	}
	return text + f.Problem + "; " + f.Fix
}

// Tools returns the findings for a page's tools.
func Tools(tools []descriptor.Descriptor) []Finding {
	var findings []Finding
	for i := range tools {
		l := linter{name: tools[i].Name}
		l.checkTool(&tools[i])
		findings = append(findings, l.findings...)
	}
	var l linter
	l.checkPage(tools)
	return slices.Concat(findings, findSimilarDescriptions(tools), l.findings)
}

// Notes returns the warnings for what reflection noted of Go types, each as
// "problem; fix". tool is the name of the tool that has the types, or "".
func Notes(tool string, notes []string) []Finding {
	var findings []Finding
	for _, note := range notes {
		finding := Finding{Tool: tool, Problem: note}
		if i := strings.LastIndex(note, "; "); i >= 0 {
			finding.Problem, finding.Fix = note[:i], note[i+len("; "):]
		}
		if !slices.Contains(findings, finding) {
			findings = append(findings, finding)
		}
	}
	return findings
}

// A linter gathers the findings for one tool, or for the page if it has no name.
type linter struct {
	name        string
	findings    []Finding
	undescribed []string // parameters
}

func (l *linter) warn(problem, fix string) {
	l.findings = append(l.findings, Finding{Tool: l.name, Problem: problem, Fix: fix})
}

func (l *linter) fail(problem, fix string) {
	l.findings = append(l.findings, Finding{Tool: l.name, Problem: problem, Fix: fix, Error: true})
}

// checkBudget leaves a text above softMaximum to checkSoftMaximum.
func (l *linter) checkBudget(subject, text string, budget, softMaximum int) {
	if n := utf8.RuneCountInString(text); budget < n && n <= softMaximum {
		l.warn(fmt.Sprintf("%s has %d characters, and Chrome advises at most %d", subject, n, budget), "shorten it")
	}
}

func (l *linter) checkPage(tools []descriptor.Descriptor) {
	const fewer = "merge tools, or register only those that the present view needs"
	switch count := len(tools); {
	case count > toolLimit:
		l.fail(fmt.Sprintf("%d tools, and past %d ChatGPT's browser disables them all", count, toolLimit), fewer)
	case count > toolBudget:
		l.warn(fmt.Sprintf("%d tools, and Lighthouse warns above %d", count, toolBudget), fewer)
	}
	size := 0
	for i := range tools {
		size += len(tools[i].JSON())
	}
	if size > byteLimit {
		l.fail(fmt.Sprintf("the definitions take %d bytes, and past %d ChatGPT's browser disables them all", size, byteLimit),
			"shorten descriptions and enums, return smaller types, or register fewer tools at once")
	}
}

// portableName is what every model provider takes as the name of a tool.
var portableName = regexp.MustCompile(`^[A-Za-z0-9_-]{1,64}$`)

func (l *linter) checkTool(t *descriptor.Descriptor) {
	if !portableName.MatchString(t.Name) {
		l.warn("the name does not match [A-Za-z0-9_-]{1,64}, so some model providers reject or rename the tool", "use only those characters")
	}
	l.checkBudget("the name", t.Name, nameBudget, maxString)
	l.checkBudget("the description", t.Description, descriptionBudget, maxToolDescription)
	l.checkText("the title", t.Title, maxString)
	l.checkText("the description", t.Description, maxToolDescription)
	l.checkSchemaStrings("input", t.InputSchema)
	l.checkSchemaStrings("output", t.OutputSchema)
	if isOneWord(t.Description) {
		l.warn("the description is one word", "say what the tool does and when to use it")
	}
	if t.Hints.ReadOnlyHint && t.Hints.ConsequentialHint {
		l.warn("it is marked both read-only and consequential", "remove the hint that is wrong")
	}
	if t.InputSchema != nil {
		l.checkInput(t.InputSchema)
	}
}

func isOneWord(text string) bool {
	needsNoSpaces := func(r rune) bool {
		return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
	}
	return len(strings.Fields(text)) == 1 && !strings.ContainsFunc(text, needsNoSpaces)
}
