package codec

import (
	"reflect"
	"unsafe"

	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
)

// appendMap writes a map, sorted by key.
func (e *encoder) appendMap(b []byte, s *typeinfo.Shape, p unsafe.Pointer, depth int) (_ []byte, problem *encodeError) {
	if isNil(p) {
		return append(b, '{', '}'), nil
	}
	m := e.acquireMapBuffer(s)
	if problem := e.readMap(m, p); problem != nil {
		return nil, problem
	}
	b = append(b, '{')
	order := m.sorter.Order(m.names)
	for i, index := range order {
		name := m.names[index]
		if i > 0 && name == m.names[order[i-1]] && !e.standard {
			return nil, newEncodeError("has two keys that are both written " + diagnostic.Quote(name))
		}
		b = append(jsontree.AppendString(b, name), ':')
		b, problem = e.appendValue(b, s.Elem, unsafe.Add(m.firstValue, uintptr(index)*s.Elem.Size), depth)
		if problem != nil {
			return nil, problem.within(diagnostic.Member(name))
		}
		b = append(b, ',')
	}
	m.inUse = false
	return jsontree.Close(b, '}'), nil
}

// A mapBuffer holds a copy of one map at a time. Allocating one for each map would cost more than writing a small map.
type mapBuffer struct {
	shape        *typeinfo.Shape
	inUse        bool
	readDirectly func(m *mapBuffer, p unsafe.Pointer) // set for the commonest types, which need no reflection

	names      []string // the keys, as text
	sorter     jsontree.Sorter
	key        reflect.Value
	values     reflect.Value // a slice
	firstValue unsafe.Pointer
}

func (e *encoder) acquireMapBuffer(s *typeinfo.Shape) *mapBuffer {
	for _, m := range e.mapBuffers {
		if m.shape == s && !m.inUse {
			m.inUse = true
			return m
		}
	}
	m := &mapBuffer{shape: s, inUse: true, key: reflect.New(s.Key.Type).Elem()}
	switch {
	case s.Key.Kind != typeinfo.String: // a codec converts the keys
	case s.Type == reflect.TypeFor[map[string]any]():
		m.readDirectly = readStringMap[any]
	case s.Type == reflect.TypeFor[map[string]string]():
		m.readDirectly = readStringMap[string]
	case s.Type == reflect.TypeFor[map[string]int]():
		m.readDirectly = readStringMap[int]
	}
	e.mapBuffers = append(e.mapBuffers, m)
	return m
}

// reset empties m, and makes it hold at least size entries.
func (m *mapBuffer) reset(size int) {
	if size > cap(m.names) {
		m.names = make([]string, size)
		m.values = reflect.MakeSlice(reflect.SliceOf(m.shape.Elem.Type), size, size)
		m.firstValue = m.values.UnsafePointer()
	}
	m.names = m.names[:0]
}

// readMap copies the map at p to m.
func (e *encoder) readMap(m *mapBuffer, p unsafe.Pointer) *encodeError {
	s := m.shape
	if m.readDirectly != nil {
		m.readDirectly(m, p)
		return nil
	}
	source := valueAt(s, p)
	m.reset(source.Len())
	for each := source.MapRange(); len(m.names) < cap(m.names) && each.Next(); {
		m.key.SetIterKey(each)
		m.values.Index(len(m.names)).SetIterValue(each)
		name, problem := e.formatKey(s.Key, addressOf(m.key))
		if problem != nil {
			return problem
		}
		m.names = append(m.names, name)
	}
	return nil
}

func readStringMap[V any](m *mapBuffer, p unsafe.Pointer) {
	source := *(*map[string]V)(p)
	m.reset(len(source))
	values := unsafe.Slice((*V)(m.firstValue), cap(m.names))
	for name, value := range source {
		values[len(m.names)] = value
		m.names = append(m.names, name)
	}
}

// formatKey returns the member name for the key at p.
func (e *encoder) formatKey(s *typeinfo.Shape, p unsafe.Pointer) (string, *encodeError) {
	switch {
	case s.Kind == typeinfo.String:
		return *(*string)(p), nil
	case s.Kind == typeinfo.Text:
		text, err := e.methods.appendText(reflect.NewAt(s.Type, p).Interface(), nil)
		return string(text), wrapEncodeError(err)
	case s.Kind == typeinfo.Unsupported:
		return "", newEncodeError("has a key of type " + s.Type.String() + ", which JSON cannot hold")
	case s.Kind == typeinfo.Converted:
		wire, problem := applyCodec(s, p)
		if wire == nil {
			return "", problem
		}
		return e.formatKey(s.Elem, wire)
	case s.Kind == typeinfo.Any && isNil(p): // an interface or a pointer
		return "", nil
	case s.Kind == typeinfo.Any:
		key := valueAt(s, p).Elem()
		return e.formatKey(s.Set.KeyShape(key.Type()), addressOf(key))
	}
	quoted, problem := e.appendQuoted(nil, s, p)
	return string(quoted[1 : len(quoted)-1]), problem
}
