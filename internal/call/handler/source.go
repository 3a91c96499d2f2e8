package handler

import (
	"errors"
	"reflect"
	"sync"

	"github.com/webmcpgo/webmcp-go/internal/feature"
	"github.com/webmcpgo/webmcp-go/internal/json/convert"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
	"github.com/webmcpgo/webmcp-go/internal/schema/verify"
)

// Codecs are those of WithCodec, by the type that each converts.
type Codecs = map[reflect.Type]*typeinfo.Codec

// Options are what a handler's author adds to reflection.
type Options struct {
	Given  map[reflect.Type]jsontree.Value // from WithTypeSchema
	Codecs Codecs
	Edits  [2][]schematree.Edit // by typeinfo.Direction
	Err    error
}

// Sets are the shapes of inputs and of outputs, by typeinfo.Direction.
type Sets [2]*typeinfo.Set

// A Source gives the schemas of Go types: by reflecting them now, or from a table made at build time.
type Source struct {
	// Schema returns that of root, which is in one of sets.
	Schema func(root *typeinfo.Shape, sets Sets, opts *Options) (*Schema, error)
	// Describes, if set, reports whether a type has a hook that gives its schema.
	Describes func(reflect.Type) bool

	once  sync.Once
	plain Sets // for handlers whose options change no shape
}

// SetsFor returns the shapes under the given options.
func (s *Source) SetsFor(opts *Options) Sets {
	if opts.Codecs != nil || opts.Given != nil {
		return s.newSets(opts)
	}
	s.once.Do(func() { s.plain = s.newSets(&Options{}) })
	return s.plain
}

func (s *Source) newSets(opts *Options) (sets Sets) {
	described := func(t reflect.Type) bool {
		_, isGiven := opts.Given[t]
		return isGiven || s.Describes != nil && s.Describes(t)
	}
	for dir := range sets {
		sets[dir] = &typeinfo.Set{Dir: typeinfo.Direction(dir), Codecs: opts.Codecs, Described: described}
		if feature.Conversions {
			sets[dir].Special = convert.Special
		}
	}
	return sets
}

func (s *Source) schema(sets Sets, t reflect.Type, dir typeinfo.Direction, opts *Options) (*Schema, error) {
	root := sets[dir].Of(t)
	if feature.Conversions && opts.Codecs != nil {
		if err := checkCodecs(root); err != nil {
			return nil, err
		}
	}
	return s.Schema(root, sets, opts)
}

// checkCodecs rejects a codec that lacks the function for root's direction.
func checkCodecs(root *typeinfo.Shape) (err error) {
	root.Walk(func(s *typeinfo.Shape) {
		switch {
		case s.Codec == nil:
		case s.Set.Dir == typeinfo.Input && s.Codec.Decode == nil:
			err = errors.New(s.Type.String() + " is in the input, and WithCodec has no decode function for it")
		case s.Set.Dir == typeinfo.Output && s.Codec.Encode == nil:
			err = errors.New(s.Type.String() + " is in the output, and WithCodec has no encode function for it")
		}
	})
	return err
}

// VerifyOptions returns the options with which to [Finish] a draft of root.
func (o *Options) VerifyOptions(root *typeinfo.Shape, sets Sets) verify.Options {
	return verify.Options{Edits: o.Edits[root.Set.Dir], Outputs: sets[typeinfo.Output]}
}
