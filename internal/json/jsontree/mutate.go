package jsontree

// Scalar returns a document of one value, given its [Node.Text].
func Scalar(kind Kind, text string) Node {
	root := newDocument(text)
	root.cell.bits = uint32(kind)<<kindShift | uint32(len(text))
	return root
}

func newDocument(text string) (root Node) {
	doc := &document{text: text}
	_, first := doc.cells.add()
	return Node{doc, first}
}

// Set makes n a scalar with the given [Node.Text].
func (n Node) Set(kind Kind, text string) {
	index, stored := n.doc.stored.add()
	*stored = text
	n.doc.bytes += len(text)
	n.cell.start = index
	n.cell.bits = uint32(kind)<<kindShift | storedBit
}

// Retype makes the scalar n one of another kind, with the same [Node.Text].
func (n Node) Retype(kind Kind) {
	n.cell.bits = uint32(kind)<<kindShift | n.cell.bits&(storedBit|lengthMask)
}

// Become makes n a copy of other, which is in another document.
func (n Node) Become(other Node) {
	if !other.Kind().IsContainer() {
		n.Set(other.Kind(), other.Text())
		return
	}
	n.cell.start = 0
	n.cell.bits = other.cell.bits
	link := &n.cell.start
	for child := other.firstCell(); child.Exists(); child = child.Next() {
		copied := n.doc.addCell(link)
		copied.Become(child)
		link = &copied.cell.next
	}
}

// addCell adds a cell, and stores its index in link.
func (d *document) addCell(link *uint32) Node {
	index, added := d.cells.add()
	*link = index
	return Node{d, added}
}

// Clone returns a copy of n in a document of its own.
func (n Node) Clone() Node {
	root := newDocument("")
	root.Become(n)
	return root
}

// AddAfter appends a member with a copy of value to the object n, and returns it.
// last is the last member of n, or the zero Member if n has none.
func (n Node) AddAfter(last Member, name string, value Node) Member {
	link := &n.cell.start
	if last.Exists() {
		link = &last.Value.cell.next
	}
	key := n.doc.addCell(link)
	key.Set(String, name)
	copied := n.doc.addCell(&key.cell.next)
	copied.Become(value)
	n.cell.bits++
	return Member{key, copied}
}

// Filter calls keep for each member of the object n, and removes those for which it returns false.
func (n Node) Filter(keep func(Member) bool) {
	link := &n.cell.start
	for m := n.FirstMember(); m.Exists(); m = m.Next() {
		if keep(m) {
			link = &m.Value.cell.next
			continue
		}
		*link = m.Value.cell.next
		n.cell.bits--
	}
}
