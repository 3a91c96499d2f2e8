package typeinfo

import "reflect"

// ErrorType is the interface error.
var ErrorType = reflect.TypeFor[error]()

// ErrorRejection is why an error cannot be sent.
const ErrorRejection = "the interface error has no fixed JSON form, and would be sent as {}; use a string"

// findRejection returns why encoding/json would lose or mangle a value of s, or "".
func (set *Set) findRejection(s *Shape) string {
	t := s.Type
	switch {
	case s.Kind == Struct && Is(t, "net/url", "URL"):
		return `url.URL is not a string in JSON; use a string with jsonschema:"format=uri"`
	case s.CatchAll != nil && s.excluded != nil && set.insideMethod:
		return "the embedded map of " + t.String() + " would let an agent set its hidden field " + s.excluded[0].Go.Name +
			`; tag that field json:"-"`
	case s.Kind == Struct && len(s.Fields) == 0 && hasOnlyUnexportedData(t):
		return t.String() + " has no exported fields, so its value would be lost; export them, or give it MarshalText and UnmarshalText"
	case s.Kind != Any || t.NumMethod() == 0 || set.insideMethod:
		return ""
	case t.Implements(ErrorType):
		return ErrorRejection
	case set.Dir == Input:
		return "the interface " + t.String() + " has no fixed JSON form, so nothing can be decoded into it; use a concrete type"
	}
	return ""
}

// hasOnlyUnexportedData reports whether a struct holds data, and all of it is out of reach.
func hasOnlyUnexportedData(t reflect.Type) (holdsData bool) {
	for i := range t.NumField() {
		f := t.Field(i)
		if f.IsExported() || f.Tag.Get("json") == "-" {
			return false
		}
		isEmbeddedSelf := f.Type == reflect.PointerTo(t)
		if f.Name != "_" && f.Type.Size() > 0 && !isEmbeddedSelf {
			holdsData = true
		}
	}
	return holdsData
}

// rejectHTTPMetadata returns a definition error for a header or cookie field that has no JSON name, or "". encoding/json
// would use its Go name, so an agent could read a session cookie, or set a header that the handler trusts.
func rejectHTTPMetadata(f *Field) string {
	for _, key := range [...]string{"header", "cookie"} {
		if name := f.Go.Tag.Get(key); name != "" && f.tag.name == "" {
			return "the field is an HTTP " + key + " (" + key + `:"` + name + `"), which an agent must not read or set; ` +
				`omit it with json:"-", expose it with a name in a json tag, or serve the whole API with package webmcp/openapi`
		}
	}
	return ""
}
