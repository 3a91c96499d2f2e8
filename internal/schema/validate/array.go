package validate

import (
	"hash/maphash"
	"strconv"

	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
)

func (w *walker) checkArray(n *node, v jsontree.Node) {
	index := 0
	for element := v.First(); element.Exists() && !w.shouldStop(); element = element.Next() {
		w.errors.Enter(diagnostic.Element(index))
		switch {
		case index < len(n.prefix):
			w.walk(n.prefix[index], element)
		case n.items != nil:
			w.walk(n.items, element)
		default:
			w.checkUnconstrained(n, element)
		}
		w.errors.Leave()
		index++
	}
	if w.hasMode(ShapeOnly) || w.shouldStop() {
		return
	}
	if n.unique && v.Len() > 1 {
		w.checkUnique(v)
	}
	if n.contains != nil {
		w.checkContains(n, v)
	}
}

// checkUnique compares hashes, so that it keeps no copy of an element.
func (w *walker) checkUnique(v jsontree.Node) {
	seed := maphash.MakeSeed()
	seen := make(map[uint64]struct{}, v.Len())
	oversized := findOversized(v)
	for index, element := 0, v.First(); element.Exists(); index, element = index+1, element.Next() {
		if element == oversized {
			continue
		}
		hash := element.Hash(seed)
		if _, repeated := seen[hash]; repeated {
			if earlier := firstEqual(v, element, oversized, seed); earlier < index {
				w.failAt(diagnostic.Element(index), "repeats item ", strconv.Itoa(earlier), "; items must be unique")
				return
			}
		}
		seen[hash] = struct{}{}
	}
}

// findOversized may return an element that is larger than every other, and so equals
// none. It visits only the start of that element. Without this, the innermost of many
// nested lists would be hashed once for each list around it.
func findOversized(list jsontree.Node) jsontree.Node {
	for limit := 64; ; limit *= 8 {
		var oversized jsontree.Node
		oversizedCount := 0
		for element := list.First(); element.Exists(); element = element.Next() {
			if element.CountUpTo(limit) == limit {
				oversized = element
				oversizedCount++
			}
		}
		if oversizedCount <= 1 {
			return oversized
		}
	}
}

// firstEqual returns the index of the first element of list that equals the given one.
func firstEqual(list, element, oversized jsontree.Node, seed maphash.Seed) (index int) {
	hash, text := element.Hash(seed), element.Canonical()
	for other := list.First(); other == oversized || other.Hash(seed) != hash || other.Canonical() != text; other = other.Next() {
		index++
	}
	return index
}

func (w *walker) checkContains(n *node, v jsontree.Node) {
	matches := 0.0
	for element := v.First(); element.Exists(); element = element.Next() {
		if w.isValid(n.contains, element) {
			matches++
		}
	}
	var requirement string
	switch {
	case matches < n.minContains:
		requirement = "at least " + jsontree.Num(n.minContains).Text
	case n.maxContains >= 0 && matches > n.maxContains:
		requirement = "at most " + jsontree.Num(n.maxContains).Text
	default:
		return
	}
	w.fail("must have ", requirement, ` of the items that "contains" describes, got `, jsontree.Num(matches).Text)
}
