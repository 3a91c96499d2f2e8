// Package attachment carries the bytes of each webmcp.File beside a call's JSON, so
// that a transport never has to put them in base64.
//
// In arguments, a file is a data URL, or a [Reference] to one of [Set.Inputs]. In a
// result it is always a descriptor, {"name","type","size"}, and [Set.Locate] finds its bytes.
//
// Code that reaches visitors calls this package only if feature.Files is set.
package attachment

import (
	"strconv"
	"strings"
	"sync"

	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
)

// A File converts to webmcp.File.
type File struct {
	Name, MediaType string
	Data            []byte
}

// A Set holds the files of one call. A transport passes it in caller.Caller.
type Set struct {
	// Inputs are the files that the arguments refer to. The handler receives their Data, not a copy.
	Inputs []File

	mu      sync.Mutex
	outputs []File // of the handler's latest result, in the order of their descriptors
}

// ReferencePrefix starts each [Reference].
const ReferencePrefix = "data:;attachment="

// Reference returns the string that stands for [Set.Inputs][index] in arguments.
func Reference(index int) string { return ReferencePrefix + strconv.Itoa(index) + "," }

// Resolve returns the input that reference stands for. s may be nil.
func (s *Set) Resolve(reference string) (file File, found bool) {
	index, err := strconv.Atoi(strings.TrimSuffix(strings.TrimPrefix(reference, ReferencePrefix), ","))
	if s == nil || err != nil || index < 0 || index >= len(s.Inputs) {
		return File{}, false
	}
	return s.Inputs[index], true
}

// InlineInputs replaces each reference in arguments by its file's data URL, for a handler that takes raw JSON.
func (s *Set) InlineInputs(arguments jsontree.Node) {
	if strings.HasPrefix(arguments.Content(), ReferencePrefix) {
		if file, found := s.Resolve(arguments.Text()); found {
			arguments.Set(jsontree.String, file.DataURL())
		}
	}
	for m := arguments.FirstMember(); m.Exists(); m = m.Next() {
		s.InlineInputs(m.Value)
	}
	for element := arguments.First(); element.Exists(); element = element.Next() {
		s.InlineInputs(element)
	}
}

// SetOutputs records the files of a result that has just been encoded.
func (s *Set) SetOutputs(files []File) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.outputs = files
}

// AppendDescriptor appends the JSON that stands for f in a result.
func (f *File) AppendDescriptor(b []byte) []byte {
	b = jsontree.AppendString(append(b, `{"name":`...), f.Name)
	b = jsontree.AppendString(append(b, `,"type":`...), f.MediaType)
	b = jsontree.AppendUint(append(b, `,"size":`...), uint64(len(f.Data)))
	return append(b, '}')
}
