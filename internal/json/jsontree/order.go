package jsontree

import "sort"

// Order returns the positions of names in sorted order, equal ones as they came.
// It is the library's one sort, since each use of a generic sort adds 5 kB to the
// download.
func Order(names []string) []int { return new(Sorter).Order(names) }

// A Sorter keeps its memory from one list to the next.
type Sorter struct {
	names     []string
	positions []int
}

// Order is [Order]. Its result holds until the next call.
func (s *Sorter) Order(names []string) []int {
	s.names, s.positions = names, s.positions[:0]
	for i := range names {
		s.positions = append(s.positions, i)
	}
	const maxInsertionSort = 12
	if len(names) > maxInsertionSort {
		sort.Sort(s)
		return s.positions
	}
	// Most objects are small, and sort.Sort's calls through an interface would be most of their cost.
	positions := s.positions
	for i := 1; i < len(positions); i++ {
		for j := i; j > 0 && names[positions[j-1]] > names[positions[j]]; j-- {
			positions[j-1], positions[j] = positions[j], positions[j-1]
		}
	}
	return positions
}

func (s *Sorter) Len() int      { return len(s.positions) }
func (s *Sorter) Swap(i, j int) { s.positions[i], s.positions[j] = s.positions[j], s.positions[i] }

func (s *Sorter) Less(i, j int) bool {
	a, b := s.positions[i], s.positions[j]
	if s.names[a] == s.names[b] {
		return a < b
	}
	return s.names[a] < s.names[b]
}
