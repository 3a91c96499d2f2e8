package verify

import (
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
)

// A location is the way from the root to a part.
type location struct {
	inGo      string // such as ".Lines.Quantity"
	inJSON    string // such as ".lines[].quantity"
	isAliased bool   // see [Report.IsAliased]; it holds for every part of that field
}

func (p location) field(f *typeinfo.Field, isAliased bool) location {
	return location{p.inGo + "." + f.Go.Name, p.inJSON + "." + f.Name, p.isAliased || isAliased}
}

func (p location) element() location { return location{p.inGo, p.inJSON + "[]", p.isAliased} }

// verifyAt verifies a part that is at another location.
func (f *verifier) verifyAt(part location, verify func()) {
	outer := f.at
	f.at = part
	verify()
	f.at = outer
}

// formatLocation names the Go field in hand, such as "Order.Lines.Quantity".
func (f *verifier) formatLocation() string {
	name := f.root.Target().Name()
	if name == "" {
		name = [...]string{typeinfo.Input: "input", typeinfo.Output: "output"}[f.dir]
	}
	return name + f.at.inGo
}

func (f *verifier) warn(advice ...string) {
	f.notes = append(f.notes, f.formatLocation()+": "+strings.Join(advice, ""))
}

// failType rejects with the fixes that need no change to the type.
func (f *verifier) failType(reason string) {
	fix := ". If the type is not yours, pass webmcp.WithCodec for it"
	path := strings.TrimPrefix(f.at.inJSON, ".")
	for strings.HasSuffix(path, "[]") {
		path = strings.TrimSuffix(path, "[]")
	}
	if path != "" {
		option := [...]string{typeinfo.Input: "WithInput", typeinfo.Output: "WithOutput"}[f.dir]
		fix += ", or leave the field out with webmcp." + option + "(" + diagnostic.QuoteWhole(path) + ", nil)"
	}
	f.fail(reason, fix)
}

// locate goes to the Go field that a pointer into the schema describes.
func (f *verifier) locate(pointer string) {
	s := f.root.Target()
	steps := strings.Split(pointer, "/")[1:]
	if len(steps) > 1 && steps[0] == "$defs" {
		for followed, at := range f.followed {
			if followed.ref == schematree.DefsPrefix+steps[1] {
				s, f.at = followed.to, at
			}
		}
	}
	for i := 0; i < len(steps); i++ {
		if s.Like != nil {
			s = s.Like
		}
		switch step := steps[i]; {
		case step == "properties" && i+1 < len(steps) && s.Field(steps[i+1]) != nil:
			i++
			field := s.Field(steps[i])
			s, f.at = field.Shape.Target(), f.at.field(field, false)
		case (step == "items" || step == "additionalProperties") && s.Elem != nil:
			s = s.Elem.Target()
		}
	}
}
