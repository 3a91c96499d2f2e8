package jsbridge

import (
	"sync"
	"syscall/js"
	"unsafe"
)

// Looking a function up costs as much as calling it, so these are looked up once.
var (
	global      = js.Global()
	reflectGet  = global.Get("Reflect").Get("get")
	reflectSet  = global.Get("Reflect").Get("set")
	toPrimitive = global.Get("Symbol").Get("toPrimitive")
	callMethod  = global.Get("Function").Get("call")
	call        = callMethod.Call("bind", callMethod) // call(f, this, ...args)
	parse       = global.Get("JSON").Get("parse")
	stringify   = global.Get("JSON").Get("stringify")
	toObject    = global.Get("Object")
	toString    = global.Get("String")
)

// Try runs fn and returns what JavaScript threw in it, or nil.
func Try(fn func()) (thrown *Exception) {
	defer func() {
		switch p := recover().(type) {
		case nil:
		case js.Error:
			thrown = describe(p.Value)
		case error: // syscall/js met a value of the wrong type
			thrown = &Exception{Name: "TypeError", Message: p.Error()}
		case string:
			thrown = &Exception{Name: "TypeError", Message: p}
		default:
			panic(p)
		}
	}()
	fn()
	return nil
}

// describe reads a thrown value, which may be anything and may throw again.
func describe(thrown js.Value) (e *Exception) {
	e = &Exception{}
	defer func() { _ = recover() }()
	if !IsObject(thrown) {
		e.Message = Text(thrown)
		return e
	}
	e.Name = Text(Get(thrown, "name"))
	e.Message = Text(Get(thrown, "message"))
	return e
}

// Absent reports whether v is null or undefined.
func Absent(v js.Value) bool { return v.IsUndefined() || v.IsNull() }

// IsObject reports whether v is an object or a function. Unlike Value.Type, it
// does not panic on a BigInt.
func IsObject(v js.Value) bool { return toObject.Invoke(v).Equal(v) }

// Get is v?.[key], for an index or a constant name.
func Get(v js.Value, key any) js.Value {
	if Absent(v) {
		return js.Undefined()
	}
	if name, ok := key.(string); ok {
		key = constant(name)
	}
	return reflectGet.Invoke(v, key)
}

var constants = struct {
	sync.Mutex
	values map[string]js.Value
}{values: map[string]js.Value{}}

// constant returns a JavaScript string that is made only once.
func constant(text string) js.Value {
	constants.Lock()
	defer constants.Unlock()
	value, ok := constants.values[text]
	if !ok {
		value = js.ValueOf(text)
		constants.values[text] = value
	}
	return value
}

// Call is v[method](...args).
func Call(v js.Value, method string, args ...any) js.Value {
	return call.Invoke(append([]any{Get(v, method), v}, args...)...)
}

// Text is String(v ?? "").
func Text(v js.Value) string {
	if Absent(v) {
		return ""
	}
	return toString.Invoke(v).String()
}

// Parse is JSON.parse. Unlike js.ValueOf, it keeps a "__proto__" key.
func Parse(text []byte) js.Value { return parse.Invoke(String(text)) }

// String returns text as a JavaScript string, without a copy in Go.
func String(text []byte) js.Value {
	return js.ValueOf(unsafe.String(unsafe.SliceData(text), len(text)))
}

// ReadsAs makes String(object) give text. JSON and structured cloning ignore it.
func ReadsAs(object js.Value, text string) {
	reflectSet.Invoke(object, toPrimitive, toString.Call("bind", nil, text))
}

// StringifiesAs makes JSON.stringify write other in place of object. Whatever
// reads or clones the object's members sees no change.
func StringifiesAs(object, other js.Value) {
	giveOther := toObject.Call("bind", nil, other)
	toObject.Call("defineProperty", object, "toJSON", map[string]any{"value": giveOther})
}

// Stringify is JSON.stringify.
func Stringify(args ...any) js.Value { return stringify.Invoke(args...) }
