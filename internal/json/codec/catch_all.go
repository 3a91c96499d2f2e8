package codec

import (
	"cmp"
	"reflect"
	"unsafe"

	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
)

// appendCatchAll appends the members of owner's [typeinfo.Shape.CatchAll], each with a comma.
// A field shadows a member of its name, where encoding/json would write both.
func (e *encoder) appendCatchAll(b []byte, s *typeinfo.Shape, owner unsafe.Pointer, depth int) (_ []byte, problem *encodeError) {
	p := findField(s, owner, s.CatchAll)
	if p != nil && s.CatchAll.Shape.Kind == typeinfo.Pointer {
		p = *(*unsafe.Pointer)(p)
	}
	var object []byte
	switch {
	case p == nil:
		return b, nil
	case s.CatchAll.Shape.Target().Kind == typeinfo.Map:
		object, problem = e.appendMap(nil, catchAllShape(s), p, depth)
	default:
		object, problem = e.appendRaw(nil, cmp.Or(string(*(*[]byte)(p)), "{}"))
	}
	switch {
	case problem != nil:
		return nil, problem
	case object[0] != '{':
		return nil, newEncodeError("embeds a jsontext.Value that is not an object")
	}
	members, _ := jsontree.Read(string(object), jsontree.DocumentDepth) // the encoder wrote it
	for m := members.FirstMember(); m.Exists(); m = m.Next() {
		if e.standard || !s.Reserves(m.Name.Text()) {
			b = append(appendMember(b, m), ',')
		}
	}
	return b, nil
}

// catchAllShape returns the shape of the map that s embeds. Edits change s.Elem, and not the map's own.
func catchAllShape(s *typeinfo.Shape) *typeinfo.Shape {
	mapShape := s.CatchAll.Shape.Target()
	if mapShape.Elem != s.Elem {
		mapShape = new(*mapShape)
		mapShape.Elem = s.Elem
	}
	return mapShape
}

func appendMember(b []byte, m jsontree.Member) []byte {
	return m.Value.Append(append(m.Name.Append(b), ':'))
}

// decodeCatchAll stores m, which matches no field, in owner's [typeinfo.Shape.CatchAll].
func (d *decoder) decodeCatchAll(s *typeinfo.Shape, m jsontree.Member, owner reflect.Value) {
	d.errors.Enter(diagnostic.Member(m.Name.Text()))
	defer d.errors.Leave()
	switch {
	case s.CatchAll.Sealed:
		d.errors.Add(sealedMessage)
		return
	case !d.loose && s.Reserves(m.Name.Text()):
		d.errors.Add("is a reserved key; spell it as the schema does, or leave it out")
		return
	}
	container := d.allocateField(owner, s.CatchAll)
	if container.Kind() == reflect.Pointer && container.IsNil() {
		d.allocate(container)
	}
	container = reflect.Indirect(container)
	if container.Kind() != reflect.Map {
		container.SetBytes(addRawMember(container.Bytes(), m))
		return
	}
	mapShape := catchAllShape(s)
	if container.IsNil() && d.reserveMapMemory(1, mapShape.Key.Size+s.Elem.Size) {
		container.Set(reflect.MakeMap(container.Type()))
	}
	if d.reserveMemory(2, mapShape.Key.Size+s.Elem.Size) {
		d.decodeEntry(mapShape, m, reflect.New(mapShape.Key.Type).Elem(), reflect.New(s.Elem.Type).Elem(), container)
	}
}

// addRawMember adds m to object, which is empty or was returned by addRawMember.
func addRawMember(object []byte, m jsontree.Member) []byte {
	if len(object) == 0 {
		object = []byte{'{'}
	} else {
		object[len(object)-1] = ','
	}
	return append(appendMember(object, m), '}')
}
