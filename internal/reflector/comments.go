package reflector

import (
	"reflect"

	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
)

// documented is the method that "webmcp generate" writes. docs maps a field's Go name to its doc comment.
// The key of a field of an anonymous struct is "Field.Inner", and that of the type's own comment is "".
// owner is a nil pointer to the type, which distinguishes the type's own method from a promoted one.
type documented interface {
	WebMCPDocs() (owner any, docs map[string]string)
}

// comments are the generated doc comments of a named type, with the key prefix of one position in it.
type comments struct {
	docs   map[string]string
	prefix string
}

func loadComments(t reflect.Type) (c comments) {
	defer func() { _ = recover() }() // a method that is promoted through a nil pointer panics
	if hook, ok := newReceiver(t).(documented); ok {
		if owner, docs := hook.WebMCPDocs(); reflect.TypeOf(owner) == reflect.PointerTo(t) {
			c.docs = docs
		}
	}
	return c
}

func (c comments) lookup(fieldName string) string { return c.docs[c.prefix+fieldName] }

func (c comments) inside(fieldName string) comments {
	return comments{c.docs, c.prefix + fieldName + "."}
}

// forField returns the comments of the struct that declares f: c, which are owner's, or those of an embedded struct.
func (c comments) forField(owner *typeinfo.Shape, f *typeinfo.Field) comments {
	embeddedIndex := f.Go.Index[:len(f.Go.Index)-1]
	if len(embeddedIndex) == 0 {
		return c
	}
	return loadComments(typeinfo.Indirect(owner.Type.FieldByIndex(embeddedIndex).Type))
}
