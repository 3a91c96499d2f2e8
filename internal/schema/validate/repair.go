package validate

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
)

// coerce converts a value of the wrong type, or reports the error.
func (w *walker) coerce(n *node, v jsontree.Node) bool {
	if w.hasMode(repair) {
		if v.Kind() == jsontree.Number && numberToString(n, v) {
			return true
		}
		converted, err := w.unquote(n, v)
		if errors.Is(err, jsontree.ErrTooDeep) {
			w.fail("is ", tooDeep)
			return false
		}
		if converted {
			return true
		}
	}
	w.failWithValue(v, "must be ", n.types.Phrase())
	return false
}

// numberToString converts a number to a string of its digits, if JavaScript cannot have
// changed them: a safe integer, or a short decimal where the format asks for one.
func numberToString(n *node, v jsontree.Node) bool {
	if !n.types.Has(schematree.String) {
		return false
	}
	if _, isPlain := jsontree.SmallInteger(v.Text()); isPlain {
		v.Retype(jsontree.String)
		return true
	}
	f := v.Float()
	switch {
	case math.Abs(f) > jsontree.MaxSafeInteger:
		return false
	case v.IsInteger():
		v.Set(jsontree.String, integerText(v))
		return true
	case n.format != nil && n.format.name == "decimal" && significantDigits(v.Text()) <= jsontree.SafeDigits:
		v.Retype(jsontree.String)
		return true
	}
	return false
}

// unquote replaces a string with the JSON value that it contains.
func (w *walker) unquote(n *node, v jsontree.Node) (converted bool, err error) {
	text := strings.TrimSpace(v.Content())
	if text == "" || text[0] == '"' || looksGrouped(text) {
		return false, nil
	}
	if strings.EqualFold(text, "true") || strings.EqualFold(text, "false") {
		text = strings.ToLower(text)
	}
	inside, err := jsontree.Read(text, MaxDepth-w.depth())
	if err != nil || inside.Kind() == jsontree.Null || !n.acceptsTypeOf(inside) {
		return false, err
	}
	w.budget.memory -= inside.Memory()
	if !w.budget.reserveCopy(inside) {
		return false, nil
	}
	v.Become(inside)
	return true, nil
}

// looksGrouped reports whether s is like "1.000", which much of the world
// reads as a thousand.
func looksGrouped(s string) bool {
	whole, fraction, _ := strings.Cut(strings.TrimPrefix(s, "-"), ".")
	if len(fraction) != 3 || len(whole) > 3 || whole == "0" {
		return false
	}
	_, err := strconv.ParseUint(whole+fraction, 10, 32)
	return err == nil
}

// repairCase corrects the case of a string that then matches exactly one choice.
func (w *walker) repairCase(set *valueSet, v jsontree.Node) bool {
	if !w.hasMode(repair) || v.Kind() != jsontree.String {
		return false
	}
	var matches []string
	for i := range set.values {
		if choice := &set.values[i]; choice.Kind == jsontree.String && strings.EqualFold(choice.Text, v.Text()) {
			matches = append(matches, choice.Text)
		}
	}
	if len(matches) != 1 || caseHasMeaning(v.Text(), matches[0], set.values) {
		return false
	}
	v.Set(jsontree.String, matches[0])
	return true
}

// meansAbsent reports whether v is how an agent says "none" for an optional
// property: null, "" or "null", where that value is invalid.
func (w *walker) meansAbsent(n *node, v jsontree.Node) bool {
	isEmpty := v.Kind() == jsontree.Null || v.Kind() == jsontree.String && v.Text() == ""
	switch {
	case !w.hasMode(repair):
		return false
	case isEmpty:
		return !w.isValid(n, v)
	}
	return v.Content() == "null" && !w.repairedCopy(n, v).Exists() // it may be the choice "NULL"
}

// renameTargets maps a folded name to the index of the property that a misspelled key with that name stands for.
// The index is noTarget if the object already has the property, if it is exact, or if several properties share the folded name.
type renameTargets map[string]int

const noTarget = -1

func (n *node) findRenameTargets(object jsontree.Node) renameTargets {
	targets := make(renameTargets, len(n.properties))
	for i := range n.properties {
		folded := n.properties[i].folded
		if _, isShared := targets[folded]; isShared || n.properties[i].exact {
			targets[folded] = noTarget
		} else {
			targets[folded] = i
		}
	}
	for m := object.FirstMember(); m.Exists(); m = m.Next() {
		if i, known := n.byName[m.Name.Text()]; known {
			targets[n.properties[i].folded] = noTarget
		}
	}
	return targets
}

// repairKey renames a member that n would reject, if its name differs from exactly
// one absent property's name only in case and separators.
func (n *node) repairKey(object *objectState, m jsontree.Member) (index int, renamed bool) {
	name := m.Name.Text()
	if n.additional == nil || !n.additional.never || len(name) > 256 {
		return 0, false
	}
	for _, p := range n.patterns {
		if p.matches(name) {
			return 0, false
		}
	}
	if object.targets == nil {
		object.targets = n.findRenameTargets(object.value)
	}
	folded := diagnostic.Fold(name)
	index, found := object.targets[folded]
	if !found || index == noTarget || object.present[index] {
		return 0, false
	}
	m.Name.Set(jsontree.String, n.properties[index].name)
	return index, true
}
