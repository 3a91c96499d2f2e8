package validate

import (
	"slices"
	"strconv"

	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
)

// maxChain bounds the chain of subschemas that apply to the same value.
const maxChain = 24

// checkChains rejects a chain that is longer than maxChain, or is a cycle.
func (c *compiler) checkChains() {
	const inProgress = -1
	lengths := map[*node]int{}
	var measure func(n *node) int
	measure = func(n *node) int {
		switch {
		case n == nil || c.err != nil:
			return 0
		case lengths[n] == inProgress:
			c.fail(n, "", "the schema refers to itself without descending into the value")
			return 0
		case lengths[n] > 0:
			return lengths[n]
		}
		lengths[n] = inProgress
		longest := 0
		for _, next := range n.inPlaceSubschemas() {
			longest = max(longest, measure(next))
		}
		lengths[n] = longest + 1
		if lengths[n] > maxChain {
			c.fail(n, "", "more than "+strconv.Itoa(maxChain)+" chained subschemas apply to one value")
		}
		return lengths[n]
	}
	for _, n := range c.order {
		if n.combines || n.dependents != nil {
			measure(n)
		}
	}
}

// inPlaceSubschemas returns the subschemas that n applies to its own value. Some are nil.
func (n *node) inPlaceSubschemas() []*node {
	subs := slices.Concat(n.allOf, n.anyOf, n.oneOf, []*node{n.not, n.cond, n.then, n.orElse})
	for _, d := range n.dependents {
		subs = append(subs, d.schema)
	}
	return subs
}

func (c *compiler) checkBounds(n *node) {
	for _, low := range n.bounds {
		for _, high := range n.bounds {
			isRange := low.For == high.For && low.Has(schematree.Lower) && high.Has(schematree.Upper)
			if isRange && (!low.accepts(high.limit) || !high.accepts(low.limit)) {
				c.fail(n, high.Name, "no value satisfies both "+low.Name+" "+low.text+" and "+high.Name+" "+high.text)
			}
		}
	}
}

func (c *compiler) checkDefault(n *node) {
	// Schema generators write null for "no default", and it is applied only where it is valid.
	if !n.defaultValue.Exists() || n.defaultValue.Kind() == jsontree.Null {
		return
	}
	w := walker{mode: strict, budget: &budget{steps: 1 << 20}}
	w.errors.Enter(diagnostic.Member("default"))
	w.walk(n, n.defaultValue)
	if err := w.errors.Err(); err != nil {
		c.fail(n, "default", err.Error())
	}
}
