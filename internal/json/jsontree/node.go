package jsontree

import "math"

// A document holds the values of one JSON text in 12 bytes each. Its cells
// have no pointers, so the garbage collector does not look into them.
type document struct {
	text   string
	cells  chunks[cell]   // the first is the root
	stored chunks[string] // texts that are not part of text
	bytes  int            // the length of all in stored
}

// A cell is one value, or the name of a member. An object's cells alternate
// between names and values.
type cell struct {
	start uint32 // a scalar's offset in text or index in stored; a container's first cell
	bits  uint32 // the kind, storedBit, and a scalar's length or a container's count
	next  uint32 // the following cell of the same container, or 0
}

const (
	kindShift  = 29
	storedBit  = 1 << 28
	lengthMask = storedBit - 1
)

// chunks is a list that grows without moving, and so without leaving garbage.
//
// A module is built without inlining, and a call in WebAssembly is slow. So the
// methods that run for each value index parts themselves, and call few others.
type chunks[T any] struct {
	parts  []*[chunkSize]T
	length uint32
}

const chunkSize = 32

func (c *chunks[T]) at(i uint32) *T { return &c.parts[i/chunkSize][i%chunkSize] }

func (c *chunks[T]) add() (index uint32, item *T) {
	index = c.length
	if index%chunkSize == 0 {
		c.parts = append(c.parts, new([chunkSize]T))
	}
	c.length++
	return index, &c.parts[index/chunkSize][index%chunkSize]
}

func (d *document) node(index uint32) Node {
	if index == 0 {
		return Node{}
	}
	return Node{d, &d.cells.parts[index/chunkSize][index%chunkSize]}
}

// member returns the one whose name is at index.
func (d *document) member(index uint32) Member {
	if index == 0 {
		return Member{}
	}
	name := &d.cells.parts[index/chunkSize][index%chunkSize]
	value := &d.cells.parts[name.next/chunkSize][name.next%chunkSize]
	return Member{Node{d, name}, Node{d, value}}
}

// A Node is a value in a document. The zero Node stands for one that is absent.
type Node struct {
	doc  *document
	cell *cell
}

// Exists reports whether n is a value.
func (n Node) Exists() bool { return n.cell != nil }

// Kind returns n's type. n must exist.
func (n Node) Kind() Kind { return Kind(n.cell.bits >> kindShift) }

// Is reports whether n exists and is of kind k.
func (n Node) Is(k Kind) bool { return n.cell != nil && Kind(n.cell.bits>>kindShift) == k }

// Text returns a string's content, or another scalar's literal. n must be a scalar.
func (n Node) Text() string {
	c := n.cell
	if c.bits&storedBit != 0 {
		return *n.doc.stored.at(c.start)
	}
	return n.doc.text[c.start : c.start+c.bits&lengthMask]
}

// Content returns the content of a string, and "" for anything else.
func (n Node) Content() string {
	if !n.Is(String) {
		return ""
	}
	return n.Text()
}

// True reports whether n exists and is true.
func (n Node) True() bool { return n.Is(Bool) && n.Text() == "true" }

// Float returns a number as JavaScript would read it: rounded, and infinite
// when out of range.
func (n Node) Float() float64 { return toFloat(n.Text()) }

// IsInteger reports whether n is a number with no fraction, such as 5.0.
func (n Node) IsInteger() bool { return n.Is(Number) && isWhole(n.Float()) }

// IsUnsafeInteger reports whether n is written as an integer and has more
// digits than JavaScript keeps.
func (n Node) IsUnsafeInteger() bool { return n.Is(Number) && isUnsafeInteger(n.Text()) }

// Len counts the elements or members of a container. It is 0 for anything else.
func (n Node) Len() int {
	if n.cell == nil || !n.Kind().IsContainer() {
		return 0
	}
	return int(n.cell.bits & lengthMask)
}

// First returns the first element of an array, if n is one and has any.
func (n Node) First() Node {
	if !n.Is(Array) {
		return Node{}
	}
	return n.doc.node(n.cell.start)
}

// Next returns the element after n, if there is one.
func (n Node) Next() Node { return n.doc.node(n.cell.next) }

// A Member is one entry of an object. The zero Member follows the last.
type Member struct{ Name, Value Node }

// FirstMember returns the first member of an object, if n is one and has any.
func (n Node) FirstMember() Member {
	if !n.Is(Object) {
		return Member{}
	}
	return n.doc.member(n.cell.start)
}

// Exists reports whether m is a member.
func (m Member) Exists() bool { return m.Name.cell != nil }

// Next returns the member after m, if there is one.
func (m Member) Next() Member { return m.Value.doc.member(m.Value.cell.next) }

// Get returns the value of the member named key, if n is an object that has one.
func (n Node) Get(key string) Node {
	for m := n.FirstMember(); m.Exists(); m = m.Next() {
		if m.Name.Text() == key {
			return m.Value
		}
	}
	return Node{}
}

// firstCell returns the first child of a container, which for an object is a name.
func (n Node) firstCell() Node {
	if !n.Kind().IsContainer() {
		return Node{}
	}
	return n.doc.node(n.cell.start)
}

// Count returns the number of values and names in n, itself included.
func (n Node) Count() int { return n.CountUpTo(math.MaxInt) }

// CountUpTo is [Node.Count], but stops at a limit of 1 or more.
func (n Node) CountUpTo(limit int) int {
	count := 1
	for child := n.firstCell(); child.Exists() && count < limit; child = child.Next() {
		count += child.CountUpTo(limit - count)
	}
	return count
}

const (
	cellSize   = 12
	stringSize = 16
	// CopySize is the memory that a copy takes for each value or name.
	CopySize = cellSize + stringSize
)

// Memory returns the bytes that n's whole document takes, besides its text.
func (n Node) Memory() int {
	return int(n.doc.cells.length)*cellSize + int(n.doc.stored.length)*stringSize + n.doc.bytes
}
