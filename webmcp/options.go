package webmcp

import (
	"errors"
	"reflect"

	"github.com/webmcpgo/webmcp-go/internal/call/handler"
	"github.com/webmcpgo/webmcp-go/internal/feature"
	"github.com/webmcpgo/webmcp-go/internal/json/codec"
	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
)

// An Option adjusts how [Func] treats Go types, for that handler alone. The
// outcome must still be true of the types, or it is a definition error.
type Option struct{ apply func(*handler.Options) error }

func gather(opts []Option) *handler.Options {
	gathered := &handler.Options{}
	for _, opt := range opts {
		if opt.apply != nil {
			gathered.Err = errors.Join(gathered.Err, opt.apply(gathered))
		}
	}
	return gathered
}

// WithInput edits the input schema with values known only at run time.
//
// The path is made of JSON names, with [] for the elements of a list or map:
// "category", "lines[].sku", or "" for the root. The keywords are a JSON merge
// patch: each replaces the one there, and a nil one removes it. A nil map
// removes the property, which agents then cannot send, whatever its type.
func WithInput(path string, keywords map[string]any) Option {
	if feature.Probing {
		feature.Mention[feature.UsesInputEdits]()
	}
	return edit(typeinfo.Input, path, keywords)
}

// WithOutput is [WithInput] for the schema of the handler's Out type. A nil map
// leaves the field out of the result too.
func WithOutput(path string, keywords map[string]any) Option {
	if feature.Probing {
		feature.Mention[feature.UsesOutputEdits]()
	}
	return edit(typeinfo.Output, path, keywords)
}

func edit(dir typeinfo.Direction, path string, keywords map[string]any) Option {
	var patch jsontree.Value
	var err error
	if keywords != nil {
		patch, err = codec.Tree(keywords)
	}
	return Option{func(o *handler.Options) error {
		if err != nil {
			return diagnostic.Wrap("the keywords for "+diagnostic.Quote(path)+" cannot be written as JSON: ", err)
		}
		o.Edits[dir] = append(o.Edits[dir], schematree.Edit{Path: path, Patch: patch})
		return nil
	}}
}

// WithCodec encodes T as Wire, wherever T appears in the input or the
// output. The schema is that of Wire. It is for a type that you do not own, such
// as a protobuf enum, or one that has no JSON form.
//
// An error from decode tells the agent that its argument is not valid, and one
// from encode fails the call as [CodeInternal]. Either may be nil if T is only
// in the other direction. If T is a pointer or an interface, nil stands for a
// missing value, and is not passed to encode.
func WithCodec[T, Wire any](encode func(T) (Wire, error), decode func(Wire) (T, error)) Option {
	if feature.Probing {
		feature.Mention[feature.UsesCodec[T, Wire]]()
	}
	c := &typeinfo.Codec{Wire: reflect.TypeFor[Wire]()}
	if encode != nil {
		c.Encode = func(value reflect.Value) (reflect.Value, error) {
			wire, err := encode(*value.Addr().Interface().(*T))
			return reflect.ValueOf(&wire).Elem(), err
		}
	}
	if decode != nil {
		c.Decode = func(wire, dst reflect.Value) (err error) {
			*dst.Addr().Interface().(*T), err = decode(*wire.Addr().Interface().(*Wire))
			return err
		}
	}
	return codecOption(reflect.TypeFor[T](), c)
}

func codecOption(t reflect.Type, c *typeinfo.Codec) Option {
	return Option{func(o *handler.Options) error {
		if o.Codecs == nil {
			o.Codecs = handler.Codecs{}
		}
		o.Codecs[t] = c
		return nil
	}}
}

// WithTypeSchema gives the JSON Schema of T, wherever T appears in the input or
// the output. It is for a type with its own JSON methods that you cannot add a
// JSONSchema method to, and for an interface in an output.
func WithTypeSchema[T any](schemaJSON string) Option {
	if feature.Probing {
		feature.Mention[feature.UsesTypeSchema[T]]()
	}
	return typeSchema(reflect.TypeFor[T](), schemaJSON)
}

func typeSchema(t reflect.Type, text string) Option {
	return Option{func(o *handler.Options) error {
		tree, err := handler.ReadSchema([]byte(text))
		if err != nil {
			return diagnostic.Wrap("the schema given for "+t.String()+": ", err)
		}
		if o.Given == nil {
			o.Given = map[reflect.Type]jsontree.Value{}
		}
		o.Given[typeinfo.Indirect(t)] = tree
		return nil
	}}
}
