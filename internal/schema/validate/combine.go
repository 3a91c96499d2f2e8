package validate

import (
	"strconv"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
)

// checkCombinators applies allOf, anyOf, oneOf, not and if.
func (w *walker) checkCombinators(n *node, v jsontree.Node) {
	for _, sub := range n.allOf {
		w.walk(sub, v)
	}
	if n.anyOf != nil {
		w.checkAlternatives(n.anyOf, false, v)
	}
	if n.oneOf != nil {
		// Alternatives may differ only in their constraints, which ShapeOnly ignores.
		w.checkAlternatives(n.oneOf, !w.hasMode(ShapeOnly), v)
	}
	if w.hasMode(ShapeOnly) {
		return
	}
	if n.not != nil && w.isValid(n.not, v) {
		w.failNot(n.not, v)
	}
	if n.cond != nil {
		branch := n.orElse
		if w.isValid(n.cond, v) {
			branch = n.then
		}
		if branch != nil {
			w.walk(branch, v)
		}
	}
}

func (w *walker) failNot(not *node, v jsontree.Node) {
	if not.sets != nil {
		w.fail("must not be ", diagnostic.Show(v))
		return
	}
	w.failWithValue(v, `must not match the schema under "not"`)
}

// fork returns a walker in another mode, whose result does not affect w.
func (w *walker) fork(mode Mode) walker {
	return walker{mode: mode, budget: w.budget, baseDepth: w.depth(), quiet: true}
}

// isValid reports whether v is valid without repair.
func (w *walker) isValid(n *node, v jsontree.Node) bool {
	forked := w.fork(w.mode &^ changing)
	forked.walk(n, v)
	return !forked.failed
}

// explain says in one line why v is invalid for n.
func (w *walker) explain(n *node, v jsontree.Node) string {
	if w.quiet {
		return ""
	}
	forked := w.fork(w.mode &^ changing)
	forked.quiet = false
	forked.walk(n, v)
	err := forked.errors.Err()
	if err == nil { // out of steps
		return ""
	}
	text := strings.ReplaceAll(err.Error(), "(root): ", "")
	return diagnostic.Clip(strings.ReplaceAll(text, "\n", ", and "), 300)
}

func (w *walker) checkAlternatives(options []*node, onlyOne bool, v jsontree.Node) {
	isNullable := len(options) == 2 && options[1].types == schematree.Null
	if isNullable && v.Kind() != jsontree.Null {
		w.walk(options[0], v)
		return
	}
	var chosen *node
	for _, option := range options {
		if !w.isValid(option, v) {
			continue
		}
		if chosen != nil {
			w.fail(`matches more than one of the alternatives under "oneOf"; send exactly one`)
			return
		}
		chosen = option
		if !onlyOne {
			break
		}
	}
	switch {
	case chosen == nil:
		w.handleNoMatch(options, v)
	case w.hasMode(defaults):
		w.walk(chosen, v)
	}
}

func (w *walker) handleNoMatch(options []*node, v jsontree.Node) {
	if w.quiet && !w.hasMode(repair) {
		w.failed = true
		return
	}
	// If only one alternative is not null, report that alternative's errors.
	var candidates []*node
	for _, option := range options {
		if option.types != schematree.Null {
			candidates = append(candidates, option)
		}
	}
	if len(candidates) == 1 {
		w.walk(candidates[0], v)
		return
	}
	if w.hasMode(repair) && w.repairIfUnambiguous(candidates, v) {
		return
	}
	reasons := make([]string, len(options))
	for i, option := range options {
		reasons[i] = "(" + strconv.Itoa(i+1) + ") " + w.explain(option, v)
	}
	w.fail("matches none of the alternatives: ", strings.Join(reasons, "; "))
}

// repairIfUnambiguous repairs v if every alternative that can repair it gives the same value.
func (w *walker) repairIfUnambiguous(options []*node, v jsontree.Node) bool {
	var repaired jsontree.Node
	for _, option := range options {
		candidate := w.repairedCopy(option, v)
		switch {
		case !candidate.Exists():
		case !repaired.Exists():
			repaired = candidate
		case repaired.Canonical() != candidate.Canonical():
			return false
		}
	}
	if !repaired.Exists() || !w.budget.reserveCopy(repaired) {
		return false
	}
	v.Become(repaired)
	return true
}

// repairedCopy returns a copy of v that is valid for n, if repairs can make one.
func (w *walker) repairedCopy(n *node, v jsontree.Node) jsontree.Node {
	w.budget.steps -= v.Count()
	before := w.budget.memory
	if !w.budget.reserveCopy(v) {
		return jsontree.Node{}
	}
	candidate := v.Clone()
	forked := w.fork(w.mode)
	forked.walk(n, candidate)
	if w.budget.memory >= 0 {
		w.budget.memory = before // the copy is temporary
	}
	if forked.failed {
		return jsontree.Node{}
	}
	return candidate
}
