package probe

import (
	"maps"
	"reflect"

	"github.com/webmcpgo/webmcp-go/internal/call/handler"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
	"github.com/webmcpgo/webmcp-go/internal/reflector"
)

// maxVariants bounds the schemas that a module carries for one type.
const maxVariants = 128

// A variant is a type under one choice of codecs.
type variant struct {
	root *typeinfo.Shape
	sets handler.Sets
}

// variants returns t under each choice of the program's codecs that makes a
// difference to it, or more than maxVariants. Which handler gets which codec is
// known only at run time.
func (u *uses) variants(t reflect.Type, dir typeinfo.Direction) (found []variant) {
	var explore func(decided handler.Codecs)
	explore = func(decided handler.Codecs) {
		if len(found) > maxVariants {
			return
		}
		sets := reflector.Source.SetsFor(u.options(decided))
		root := sets[dir].Of(t)
		open := u.findUndecidedType(root, decided)
		if open == nil {
			found = append(found, variant{root, sets})
			return
		}
		explore(withCodec(decided, open, nil))
		for _, wire := range u.wires[open] {
			explore(withCodec(decided, open, &typeinfo.Codec{Wire: wire}))
		}
	}
	explore(nil)
	return found
}

// options returns those of a handler with the given codecs. The types that
// WithTypeSchema describes count as described, so that they give no false errors.
func (u *uses) options(codecs handler.Codecs) *handler.Options {
	opts := &handler.Options{Codecs: codecs}
	for _, t := range u.given {
		if opts.Given == nil {
			opts.Given = reflector.Given{}
		}
		opts.Given[t] = jsontree.Obj()
	}
	return opts
}

// findUndecidedType returns a type in root that has a codec, and is not in decided; or nil.
func (u *uses) findUndecidedType(root *typeinfo.Shape, decided handler.Codecs) (open reflect.Type) {
	root.Walk(func(s *typeinfo.Shape) {
		if _, isDecided := decided[s.Type]; open == nil && !isDecided && u.wires[s.Type] != nil {
			open = s.Type
		}
	})
	return open
}

// withCodec returns a copy of codecs in which t has the given one, or none for nil.
func withCodec(codecs handler.Codecs, t reflect.Type, codec *typeinfo.Codec) handler.Codecs {
	copied := handler.Codecs{t: codec}
	maps.Copy(copied, codecs)
	return copied
}
