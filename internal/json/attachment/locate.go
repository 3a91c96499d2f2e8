package attachment

import (
	"strconv"

	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
)

// An Output is a file of a result.
type Output struct {
	File
	// Path leads from the result to the file's descriptor, by member names and array indexes. It is empty for the result itself.
	Path []string
}

// Locate returns the handler's files whose descriptors are in result. Middleware
// may have moved a descriptor, or removed it, which withholds the file.
func (s *Set) Locate(result []byte) []Output {
	var outputs []Output
	s.visitDescriptors(result, func(_ jsontree.Node, output Output) { outputs = append(outputs, output) })
	return outputs
}

// Inline returns result with a data URL in place of the descriptor of each file that [Set.Locate] finds.
func (s *Set) Inline(result []byte) []byte {
	root := s.visitDescriptors(result, func(descriptor jsontree.Node, output Output) {
		descriptor.Set(jsontree.String, output.DataURL())
	})
	if !root.Exists() {
		return result
	}
	return root.JSON()
}

// visitDescriptors returns the parsed result, or the zero Node if the handler returned no file.
func (s *Set) visitDescriptors(result []byte, visit func(descriptor jsontree.Node, output Output)) jsontree.Node {
	s.mu.Lock()
	files := s.outputs
	s.mu.Unlock()
	if len(files) == 0 {
		return jsontree.Node{}
	}
	root, err := jsontree.Read(string(result), jsontree.DocumentDepth)
	if err != nil {
		return jsontree.Node{}
	}
	groups := map[string]*group{}
	for _, file := range files {
		descriptor, _ := jsontree.Read(string(file.AppendDescriptor(nil)), 1) // AppendDescriptor wrote it
		key := descriptor.Canonical()
		if groups[key] == nil {
			groups[key] = &group{}
		}
		groups[key].files = append(groups[key].files, file)
	}
	for _, m := range findMatches(nil, root, nil, groups) {
		// If middleware added or removed one of several equal descriptors, the order no longer says which file each is.
		if m.group.matchCount == len(m.group.files) || len(m.group.files) == 1 {
			visit(m.descriptor, Output{m.group.files[m.index%len(m.group.files)], m.path})
		}
	}
	return root
}

// A group holds the files that share a descriptor.
type group struct {
	files      []File
	matchCount int
}

// A match is the occurrence number index of a group's descriptor.
type match struct {
	descriptor jsontree.Node
	path       []string
	group      *group
	index      int
}

// findMatches appends the descriptors in v, which is at path. The keys of groups are canonical JSON.
func findMatches(matches []match, v jsontree.Node, path []string, groups map[string]*group) []match {
	if v.Len() == 3 && v.Get("size").Is(jsontree.Number) {
		if g := groups[v.Canonical()]; g != nil {
			g.matchCount++
			return append(matches, match{v, append([]string{}, path...), g, g.matchCount - 1})
		}
	}
	for m := v.FirstMember(); m.Exists(); m = m.Next() {
		matches = findMatches(matches, m.Value, append(path, m.Name.Text()), groups)
	}
	index := 0
	for element := v.First(); element.Exists(); element = element.Next() {
		matches = findMatches(matches, element, append(path, strconv.Itoa(index)), groups)
		index++
	}
	return matches
}
