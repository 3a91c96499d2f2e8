package codec

import (
	"errors"
	"math"
	"reflect"
	"unsafe"

	"github.com/webmcpgo/webmcp-go/internal/feature"
	"github.com/webmcpgo/webmcp-go/internal/json/attachment"
	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
)

// ErrMemoryLimit is returned by [Decode] for a value that would take more memory than it was given.
var ErrMemoryLimit = errors.New("the decoded value exceeds the memory limit")

// Decode stores a handler's checked arguments in dst, which must be settable,
// zero and of s's type, in about memoryBudget bytes at most. files may be nil.
//
// It changes v to just what dst holds: it removes the members that no field
// takes, and rounds numbers as a float32 does. rounded says that it did the
// latter, so that v needs checking again.
func Decode(s *typeinfo.Shape, v jsontree.Node, dst reflect.Value, memoryBudget int, files *attachment.Set) (rounded bool, err error) {
	d := decoder{memoryBudget: memoryBudget, methods: getHandlerMethodCallers(), extensions: getHandlerExtensions(), files: files}
	d.decodeValue(s, v, dst)
	if feature.Files {
		d.rejectStrayFiles(v)
	}
	if d.memoryBudget < 0 {
		return false, ErrMemoryLimit
	}
	return d.rounded, d.errors.Err()
}

// DecodeLoosely stores a value that no schema has checked, and leaves it as it
// is. Like encoding/json, it matches names in any case.
func DecodeLoosely(s *typeinfo.Shape, v jsontree.Node, dst reflect.Value) error {
	d := decoder{loose: true, memoryBudget: math.MaxInt, methods: allMethodCallers, extensions: allExtensions}
	d.decodeValue(s, v, dst)
	return d.errors.Err()
}

type decoder struct {
	loose        bool
	memoryBudget int // bytes
	rounded      bool
	errors       diagnostic.List
	methods      *methodCallers
	extensions   *extensions

	files          *attachment.Set
	referenceCount int // how many references to files have been resolved
}

// reserveMemory takes the memory for count things of a size, and reports whether there was enough.
func (d *decoder) reserveMemory(count int, size uintptr) bool {
	if int64(count)*int64(size) > int64(d.memoryBudget) {
		d.memoryBudget = -1
		return false
	}
	d.memoryBudget -= count * int(size)
	return true
}

func (d *decoder) shouldStop() bool { return d.memoryBudget < 0 || d.errors.Full() }

func (d *decoder) decodeValue(s *typeinfo.Shape, v jsontree.Node, dst reflect.Value) {
	switch kind := v.Kind(); {
	case kind == jsontree.Null && s.Kind != typeinfo.Custom:
	case s.Set.Standard && isQuotedNull(s, v):
	case s.Kind == typeinfo.Struct && kind == jsontree.Object:
		d.decodeStruct(s, v, dst)
	case (s.Kind == typeinfo.Slice || s.Kind == typeinfo.Bytes && s.Set.Standard) && kind == jsontree.Array:
		d.decodeSlice(s, v, dst)
	case s.Kind == typeinfo.Pointer:
		if d.allocate(dst) {
			d.decodeValue(s.Elem, v, dst.Elem())
		}
	case isBasic(s):
		d.report(d.decodeScalar(s, v, dst))
	default:
		d.extensions.decodeValue(d, s, v, dst)
	}
}

func (d *decoder) decodeExtended(s *typeinfo.Shape, v jsontree.Node, dst reflect.Value) {
	switch kind := v.Kind(); {
	case feature.Streaming && s.Unstreamed != nil:
		d.decodeStreamed(s, v, dst)
	case s.Kind == typeinfo.Array && kind == jsontree.Array && (v.Len() == dst.Len() || s.Set.Standard):
		d.decodeElements(s, v, dst)
	case s.Kind == typeinfo.Map && kind == jsontree.Object:
		d.decodeMap(s, v, dst)
	case s.Kind == typeinfo.Converted:
		d.decodeConverted(s, v, dst)
	default:
		d.report(d.decodeLeaf(s, v, dst))
	}
}

// report records problem at the current path, unless it is "".
func (d *decoder) report(problem string) {
	if problem != "" {
		d.errors.Add(problem)
	}
}

// allocate makes pointer point to a new zero value, and reports whether that was within the memory budget.
// It avoids reflect.Value.Set, which links reflect's method calls.
func (d *decoder) allocate(pointer reflect.Value) bool {
	target := reflect.New(pointer.Type().Elem()).Elem()
	*(*unsafe.Pointer)(unsafe.Pointer(pointer.UnsafeAddr())) = unsafe.Pointer(target.UnsafeAddr())
	return d.reserveMemory(1, target.Type().Size())
}

// isQuotedNull reports whether v is "null" under the option ",string", which encoding/json reads as null.
func isQuotedNull(s *typeinfo.Shape, v jsontree.Node) bool {
	s = s.Target()
	return s.Quoted && s.Kind != typeinfo.Number && v.Content() == "null"
}

func (d *decoder) decodeConverted(s *typeinfo.Shape, v jsontree.Node, dst reflect.Value) {
	errorCount := d.errors.Len()
	wire := reflect.New(s.Elem.Type).Elem()
	d.decodeValue(s.Elem, v, wire)
	if d.errors.Len() == errorCount && !d.shouldStop() {
		d.report(fromWire(s, wire, dst))
	}
}

func fromWire(s *typeinfo.Shape, wire, dst reflect.Value) (problem string) {
	if s.Codec.Decode == nil {
		return "has a codec with no decode function"
	}
	return describeError(s.Codec.Decode(wire, dst))
}

func (d *decoder) decodeSlice(s *typeinfo.Shape, v jsontree.Node, dst reflect.Value) {
	switch length := v.Len(); {
	case length == 0:
		*(*[]struct{})(unsafe.Pointer(dst.UnsafeAddr())) = []struct{}{} // empty slices of all types are alike
	case d.reserveMemory(length, s.Elem.Size):
		dst.Grow(length)
		dst.SetLen(length)
		d.decodeElements(s, v, dst)
	}
}

func (d *decoder) decodeElements(s *typeinfo.Shape, v jsontree.Node, dst reflect.Value) {
	element := v.First()
	for i := range min(v.Len(), dst.Len()) {
		if d.shouldStop() {
			return
		}
		if target := dst.Index(i); !storeScalar(s.Elem, element, unsafe.Pointer(target.UnsafeAddr())) {
			d.errors.Enter(diagnostic.Element(i))
			d.decodeValue(s.Elem, element, target)
			d.errors.Leave()
		}
		element = element.Next()
	}
}

func (d *decoder) decodeStruct(s *typeinfo.Shape, v jsontree.Node, dst reflect.Value) {
	if s.Rejection != "" && s.Set.Standard {
		d.errors.Add(s.Rejection)
		return
	}
	owner := unsafe.Pointer(dst.UnsafeAddr())
	index := 0
	hasUnknownKeys := false
	for m := v.FirstMember(); m.Exists(); m = m.Next() {
		switch f := d.findField(s, v, m.Name.Text(), index); {
		case f == nil && s.CatchAll != nil:
			d.extensions.decodeCatchAll(d, s, m, dst)
		case f == nil:
			hasUnknownKeys = true
		case f.Indirect || f.Sealed || !storeScalar(f.Shape, m.Value, unsafe.Add(owner, f.Go.Offset)):
			d.decodeField(f, m.Value, dst)
		}
		index++
	}
	if hasUnknownKeys && !d.loose {
		v.Filter(func(m jsontree.Member) bool { return s.Field(m.Name.Text()) != nil })
	}
}

const sealedMessage = "cannot be stored behind an embedded pointer to an unexported struct"

// decodeField stores v in a field of the struct owner.
func (d *decoder) decodeField(f *typeinfo.Field, v jsontree.Node, owner reflect.Value) {
	d.errors.Enter(diagnostic.Member(f.Name))
	if f.Sealed {
		d.errors.Add(sealedMessage)
	} else {
		d.decodeValue(f.Shape, v, d.allocateField(owner, f))
	}
	d.errors.Leave()
}

// findField returns the field for the member at an index of an object, or nil.
func (d *decoder) findField(s *typeinfo.Shape, object jsontree.Node, name string, index int) *typeinfo.Field {
	if index < len(s.Fields) && s.Fields[index].Name == name { // members mostly come in order
		return &s.Fields[index]
	}
	if f := s.Field(name); f != nil || !d.loose {
		return f
	}
	var shallowest *typeinfo.Field
	for i := range s.Fields {
		f := &s.Fields[i]
		if !f.Matches(name) || !s.Set.Standard && object.Get(f.Name).Exists() {
			continue
		}
		if shallowest == nil || len(f.Go.Index) < len(shallowest.Go.Index) {
			shallowest = f
		}
	}
	return shallowest
}

// allocateField returns a struct's field, after making the embedded structs on the way.
func (d *decoder) allocateField(v reflect.Value, f *typeinfo.Field) reflect.Value {
	for _, index := range f.Go.Index {
		if f.Indirect && v.Kind() == reflect.Pointer {
			if v.IsNil() {
				d.allocate(v)
			}
			v = v.Elem()
		}
		v = v.Field(index)
	}
	return v
}
