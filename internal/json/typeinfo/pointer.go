package typeinfo

import (
	"reflect"
	"unsafe"
)

// reflect.Value's Pointer and Interface would do what this file does, but
// they link reflect's method calls, which add 10 kB to the download.

// An interfaceWords is the layout of every interface value.
type interfaceWords struct{ typeWord, data unsafe.Pointer }

// getDescriptor returns the address of the runtime's descriptor of t.
func getDescriptor(t reflect.Type) unsafe.Pointer { return (*interfaceWords)(unsafe.Pointer(&t)).data }

// New returns a pointer to a new zero value of s's type, and that value.
func (s *Shape) New() (pointer any, value reflect.Value) {
	created := reflect.New(s.Type)
	words := (*interfaceWords)(unsafe.Pointer(&pointer))
	words.typeWord, words.data = getDescriptor(created.Type()), unsafe.Pointer(created.Elem().UnsafeAddr())
	return pointer, created.Elem()
}
