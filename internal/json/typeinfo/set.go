package typeinfo

import (
	"reflect"
	"sync"
	"unsafe"

	"github.com/webmcpgo/webmcp-go/internal/feature"
)

// A Set holds the shapes that one choice of rules gives. Its exported fields
// must not change after the first use.
type Set struct {
	Dir Direction
	// Standard asks for just what encoding/json does, for JSON that no schema describes.
	Standard bool
	// Codecs are the author's, by the type that they convert.
	Codecs map[reflect.Type]*Codec
	// Special, if set, is asked about each declared type: see package convert.
	Special func(t reflect.Type, dir Direction) Special
	// Described, if set, reports whether the author gives t's schema. Its own JSON methods then rule.
	Described func(t reflect.Type) bool

	// insideMethod is for the parts of a type that its UnmarshalJSON reads, presumably with encoding/json.
	insideMethod bool

	mu     sync.Mutex
	shapes map[shapeKey]*Shape
	inner  *Set // the set for insideMethod
}

// Special is how a type departs from the rules of its kind. The zero Special does not.
type Special struct {
	Codec *Codec
	Form  *Form
	// AsText says that its text methods are used, although it has JSON methods.
	AsText bool
	// Leak, if set, says that the type's JSON method would expose a hidden field.
	Leak string
	// Loss, if set, says that a promoted method would drop a field. An author's schema overrules it.
	Loss string
}

// isOnlyGuess reports whether s leaves the JSON as the type's own methods write it.
func (s Special) isOnlyGuess() bool {
	return s.Codec == nil && !s.AsText && s.Form != nil && !s.Form.NullIsMissing()
}

type shapeKey struct {
	address unsafe.Pointer // the type's, which hashes faster than the type
	variant variant
}

type variant uint8

const (
	whole      variant = iota
	asWire             // without the author's codec, so that a type may be encoded as itself
	ordinary           // without its UnmarshalJSON
	retyped            // as if it were Described, since a tag gives its type
	unstreamed         // without its MarshalJSONTo or UnmarshalJSONFrom
	underlying         // without any method or codec, as a struct's CatchAll
)

// Of returns the shape of t.
func (set *Set) Of(t reflect.Type) *Shape {
	set.mu.Lock()
	defer set.mu.Unlock()
	return set.build(t, whole)
}

func (set *Set) build(t reflect.Type, as variant) *Shape {
	if !set.variantDiffers(t, as) {
		as = whole
	}
	key := shapeKey{getDescriptor(t), as}
	if s := set.shapes[key]; s != nil {
		return s
	}
	if set.shapes == nil {
		set.shapes = map[shapeKey]*Shape{}
	}
	s := &Shape{Type: t, Size: t.Size(), Set: set, Retyped: as == retyped}
	set.shapes[key] = s
	set.chooseKind(s, as)
	set.addParts(s, as)
	if !set.Standard && s.Rejection == "" {
		s.Rejection = set.findRejection(s)
	}
	return s
}

// variantDiffers reports whether a variant of t can differ from the whole.
func (set *Set) variantDiffers(t reflect.Type, as variant) bool {
	switch {
	case t.Kind() == reflect.Pointer:
		return true
	case as == asWire:
		return set.Codecs[t] != nil
	case as == retyped:
		return HasJSONMethod(t, set.Dir)
	}
	return true
}

func (set *Set) chooseKind(s *Shape, as variant) {
	t := s.Type
	switch {
	case as == ordinary:
		s.Kind = ordinaryKind(t)
		return
	case as == unstreamed:
		s.Kind = unstreamedKind(t, set.Dir)
		return
	case as == underlying:
		s.Kind = structuralKind(t, set.Dir)
		return
	case as != asWire && set.Codecs[t] != nil:
		s.Kind, s.Codec = Converted, set.Codecs[t]
		return
	case feature.Files && IsFile(t) && !set.Standard && !set.insideMethod:
		s.Kind, s.Form = File, fileForm(set.Dir)
		return
	}
	s.Kind = kindOf(t, set.Dir)
	if set.Standard {
		s.Kind = standardKind(s)
	}
	if !canHaveMethods(t) {
		return
	}
	s.Form = standardForm(t)
	if set.Special == nil || s.Form != nil {
		return
	}
	special := set.Special(t, set.Dir)
	if special.Loss != "" && !set.isDescribed(t, as) {
		s.Rejection = special.Loss
	}
	if special.Leak != "" && !set.isReadByField(s, as) {
		s.Rejection = special.Leak
	}
	switch {
	case s.Kind == Custom && set.isDescribed(t, as) && !special.isOnlyGuess():
		return
	case special.Codec != nil && set.insideMethod:
		return
	case special.Codec != nil:
		s.Kind, s.Codec = Converted, special.Codec
	case special.AsText:
		s.Kind = Text
	}
	s.Form = special.Form
}

// isReadByField reports whether s is an input whose schema will be that of its
// ordinary encoding. That schema admits no hidden field.
func (set *Set) isReadByField(s *Shape, as variant) bool {
	hasOrdinaryEncoding := set.Dir == Input && !set.Standard && s.Form == nil && !HasJSONMethod(s.Type, Output)
	return hasOrdinaryEncoding && !set.isDescribed(s.Type, as)
}

func (set *Set) isDescribed(t reflect.Type, as variant) bool {
	return as == retyped || set.Described != nil && set.Described(t)
}

func (set *Set) addParts(s *Shape, as variant) {
	t := s.Type
	switch s.Kind {
	case Unsupported:
		s.Rejection = t.String() + ` has no JSON form; change the type, or leave the field out with json:"-"`
	case Pointer:
		s.Elem = set.build(t.Elem(), as)
	case Bytes:
		if set.Standard && set.Dir == Input { // which also accepts an array of numbers
			s.Elem = set.build(t.Elem(), whole)
		}
	case Slice, Array:
		s.Elem = set.build(t.Elem(), whole)
	case Converted:
		s.Elem = set.build(s.Codec.Wire, set.wireVariant(s))
	case Map:
		s.Elem, s.Key = set.build(t.Elem(), whole), set.convertedKeyShape(t.Key())
		if s.Key.Target().Kind == Unsupported {
			s.Kind = Unsupported
			s.Rejection = t.Key().String() + " cannot be a key in JSON; use a string, an integer or a type with text methods"
		}
	case Struct:
		set.addFields(s)
	case Custom:
		if as == unstreamed {
			return
		}
		if set.isReadByField(s, as) {
			s.Like = set.forMethods().build(t, ordinary)
		}
		if HasStreamingMethod(t, set.Dir) {
			s.Unstreamed = set.forMethods().build(t, unstreamed)
		}
	}
}

// wireVariant lets the author's codecs reach into what package convert unwraps, such as an sql.Null.
func (set *Set) wireVariant(s *Shape) variant {
	if s.Codec == set.Codecs[s.Type] {
		return asWire
	}
	return whole
}

// forMethods returns the set for the parts of a type that has its own UnmarshalJSON. It shares set's lock.
func (set *Set) forMethods() *Set {
	if set.insideMethod || set.Standard || set.Dir == Output {
		return set
	}
	if set.inner == nil {
		set.inner = &Set{Dir: set.Dir, Special: set.Special, Described: set.Described, insideMethod: true}
	}
	return set.inner
}

func (set *Set) convertedKeyShape(t reflect.Type) *Shape {
	if s := set.build(t, whole); s.Kind == Converted && t.Kind() != reflect.Pointer {
		key := *s
		key.Elem = set.KeyShape(s.Codec.Wire)
		return &key
	}
	return set.KeyShape(t)
}

// KeyShape returns the shape of t as the key of a map, apart from any codec.
func (set *Set) KeyShape(t reflect.Type) *Shape {
	key := &Shape{Type: t, Size: t.Size(), Set: set}
	switch kind := scalarKind(t.Kind()); {
	case kind == String && set.Dir == Output:
		key.Kind = String
	case HasTextMethod(t, set.Dir):
		key.Kind = Text
	case set.Standard && (t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface):
		key.Kind = Any
	case kind == String || kind == Int || kind == Uint || kind == Float && set.Standard:
		key.Kind, key.Quoted = kind, kind != String
	}
	return key
}

// InsideMethod reports whether the set is for the parts of a type that has its own UnmarshalJSON.
func (set *Set) InsideMethod() bool { return set.insideMethod }
