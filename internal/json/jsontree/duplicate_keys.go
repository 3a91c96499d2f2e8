package jsontree

// A nameFilter tells cheaply that an object has no two members of one name,
// which is nearly always so.
type nameFilter struct {
	seen      [4]uint64 // a bit for each hash
	mayRepeat bool
}

func (f *nameFilter) add(name string) {
	hash := byte(len(name))
	if name != "" {
		hash = hash*31 + name[0]*7 + name[len(name)/2]*3 + name[len(name)-1]
	}
	word, bit := &f.seen[hash/64], uint64(1)<<(hash%64)
	f.mayRepeat = f.mayRepeat || *word&bit != 0
	*word |= bit
}

// mergeDuplicateKeys leaves one member of each name, with the first one's position and the last one's value.
func mergeDuplicateKeys(object Node) {
	const maxLinearSearch = 16 // members; past that, an index pays
	var index map[string]*cell
	if object.Len() > maxLinearSearch {
		index = make(map[string]*cell, object.Len())
	}
	firstNamed := func(m Member) *cell {
		name := m.Name.Text()
		if index == nil {
			return object.Get(name).cell
		}
		if first := index[name]; first != nil {
			return first
		}
		index[name] = m.Value.cell
		return m.Value.cell
	}
	object.Filter(func(m Member) bool {
		first := firstNamed(m)
		first.start, first.bits = m.Value.cell.start, m.Value.cell.bits
		return first == m.Value.cell
	})
}
