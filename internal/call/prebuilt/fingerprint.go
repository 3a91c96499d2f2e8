package prebuilt

import (
	"strconv"

	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
)

// fingerprint is the same for a shape in every build of a program. A type's
// name would not do: two functions may each have a local type of one name, and
// codecs give one type several shapes. The build makes sure that shapes with one
// fingerprint have one schema.
func fingerprint(root *typeinfo.Shape) string {
	f := fingerprinter{hash: 14695981039346656037, seen: map[*typeinfo.Shape]int{}}
	f.number(int(root.Set.Dir))
	f.shape(root)
	return strconv.FormatUint(f.hash, 36)
}

// A fingerprinter computes an FNV-1a hash.
type fingerprinter struct {
	hash uint64
	seen map[*typeinfo.Shape]int // the order in which those with parts were met
}

const fnvPrime = 1099511628211

func (f *fingerprinter) number(n int) { f.hash = (f.hash ^ uint64(n)) * fnvPrime }

func (f *fingerprinter) text(s string) {
	hash := f.hash
	for i := range len(s) {
		hash = (hash ^ uint64(s[i])) * fnvPrime
	}
	f.hash = hash
	f.number(len(s))
}

func (f *fingerprinter) shape(s *typeinfo.Shape) {
	if s == nil {
		return
	}
	if hasParts := s.Elem != nil || s.Like != nil || len(s.Fields) > 0; hasParts {
		if order, met := f.seen[s]; met {
			f.number(-order)
			return
		}
		f.seen[s] = len(f.seen) + 1
	}
	f.text(s.Type.PkgPath())
	f.text(s.Type.String())
	f.number(int(s.Kind))
	f.number(int(s.Size))
	f.number(len(s.Fields))
	for i := range s.Fields {
		field := &s.Fields[i]
		f.text(field.Go.Name)
		f.text(string(field.Go.Tag))
		f.number(len(field.Go.Index))
		if field.Indirect {
			f.number(1)
		}
		f.shape(field.Shape)
	}
	f.shape(s.Key)
	f.shape(s.Elem)
	f.shape(s.Like)
}
