package codec

import (
	"reflect"

	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
)

// The sizes of what an interface holds, on a 64-bit machine.
const (
	floatSize  = 8
	stringSize = 16
	anySize    = 16
	sliceSize  = 24
	mapSize    = 48
)

// reserveMapMemory takes the memory for a map, which has capacity for eight entries at
// least, and for up to twice as many as it holds.
func (d *decoder) reserveMapMemory(entries int, entrySize uintptr) bool {
	slots := 2 * entries
	if entries > 0 && entries <= 8 {
		slots = 8
	}
	return d.reserveMemory(1, mapSize) && d.reserveMemory(slots, entrySize+1)
}

func (d *decoder) decodeMap(s *typeinfo.Shape, v jsontree.Node, dst reflect.Value) {
	if s.Type == reflect.TypeFor[map[string]any]() && s.Set.Codecs == nil {
		dst.Set(reflect.ValueOf(d.decodeAnyObject(v)))
		return
	}
	if !d.reserveMapMemory(v.Len(), s.Key.Size+s.Elem.Size) {
		return
	}
	dst.Set(reflect.MakeMapWithSize(s.Type, v.Len()))
	key, elem := reflect.New(s.Key.Type).Elem(), reflect.New(s.Elem.Type).Elem()
	for m := v.FirstMember(); m.Exists() && !d.shouldStop(); m = m.Next() {
		key.SetZero()
		elem.SetZero()
		d.errors.Enter(diagnostic.Member(m.Name.Text()))
		d.decodeEntry(s, m, key, elem, dst)
		d.errors.Leave()
	}
}

// decodeEntry adds one member to the map dst, by way of the variables key and elem.
func (d *decoder) decodeEntry(s *typeinfo.Shape, m jsontree.Member, key, elem, dst reflect.Value) {
	if problem := d.decodeKey(s.Key, m.Name, key); problem != "" {
		d.errors.Add("is not a valid key: " + problem)
		return
	}
	d.decodeValue(s.Elem, m.Value, elem)
	before := dst.Len()
	dst.SetMapIndex(key, elem)
	if dst.Len() == before && !s.Set.Standard {
		d.errors.Add("means the same as an earlier key; send it once")
	}
}

func (d *decoder) decodeKey(s *typeinfo.Shape, name jsontree.Node, dst reflect.Value) (problem string) {
	if s.Kind != typeinfo.Converted {
		return d.decodeLeaf(s, name, dst)
	}
	wire := reflect.New(s.Elem.Type).Elem()
	if problem := d.decodeLeaf(s.Elem, name, wire); problem != "" {
		return problem
	}
	return fromWire(s, wire, dst)
}

// decodeAny returns v as encoding/json would store it in an interface.
func (d *decoder) decodeAny(v jsontree.Node) any {
	switch v.Kind() {
	case jsontree.Bool:
		return v.True()
	case jsontree.Number:
		d.reserveMemory(1, floatSize)
		return v.Float()
	case jsontree.String:
		d.reserveMemory(1, stringSize)
		return v.Text()
	case jsontree.Array:
		return d.decodeAnyArray(v)
	case jsontree.Object:
		return d.decodeAnyObject(v)
	}
	return nil
}

func (d *decoder) decodeAnyArray(v jsontree.Node) []any {
	if !d.reserveMemory(1, sliceSize) || !d.reserveMemory(v.Len(), anySize) {
		return nil
	}
	list := make([]any, 0, v.Len())
	for element := v.First(); element.Exists() && !d.shouldStop(); element = element.Next() {
		list = append(list, d.decodeAny(element))
	}
	return list
}

func (d *decoder) decodeAnyObject(v jsontree.Node) map[string]any {
	if !d.reserveMapMemory(v.Len(), stringSize+anySize) {
		return nil
	}
	members := make(map[string]any, v.Len())
	for m := v.FirstMember(); m.Exists() && !d.shouldStop(); m = m.Next() {
		members[m.Name.Text()] = d.decodeAny(m.Value)
	}
	return members
}
