package jsontree

import (
	"hash/maphash"
	"math"
)

// Canonical returns a text that two values share exactly when they are equal
// as JSON: whatever the order of members and the spelling of numbers.
func (n Node) Canonical() string { return string(n.appendCanonical(nil)) }

// Canonical is [Node.Canonical].
func (v *Value) Canonical() string { return v.Node().Canonical() }

func (n Node) appendCanonical(b []byte) []byte {
	switch n.Kind() {
	case Number:
		return AppendFloat(b, n.unsignedZero(), 64)
	case Array:
		b = append(b, '[')
		for element := n.First(); element.Exists(); element = element.Next() {
			b = append(element.appendCanonical(b), ',')
		}
		return Close(b, ']')
	case Object:
		names, values := make([]string, 0, n.Len()), make([]Node, 0, n.Len())
		for m := n.FirstMember(); m.Exists(); m = m.Next() {
			names, values = append(names, m.Name.Text()), append(values, m.Value)
		}
		b = append(b, '{')
		for _, i := range Order(names) {
			b = append(AppendString(b, names[i]), ':')
			b = append(values[i].appendCanonical(b), ',')
		}
		return Close(b, '}')
	}
	return n.Append(b)
}

// unsignedZero is Float, with 0 for -0.
func (n Node) unsignedZero() float64 { return n.Float() + 0 }

// Hash is equal for values whose [Node.Canonical] is, and allocates nothing.
func (n Node) Hash(seed maphash.Seed) uint64 {
	type pair struct{ a, b uint64 }
	var sum uint64
	switch n.Kind() {
	case Number:
		sum = math.Float64bits(n.unsignedZero())
	case Array:
		for element := n.First(); element.Exists(); element = element.Next() {
			sum = maphash.Comparable(seed, pair{sum, element.Hash(seed)})
		}
	case Object:
		for m := n.FirstMember(); m.Exists(); m = m.Next() {
			sum += maphash.Comparable(seed, pair{m.Name.Hash(seed), m.Value.Hash(seed)}) // in any order
		}
	default:
		sum = maphash.String(seed, n.Text())
	}
	return maphash.Comparable(seed, pair{uint64(n.Kind()), sum})
}
