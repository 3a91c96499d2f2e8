// Package prebuilt holds the schemas that "webmcp build" reflected, and gives them
// to a lean module in place of package reflector.
package prebuilt

import (
	"strconv"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
)

// The roles of a shape's entries, each of which starts a [Key].
const (
	Finished = "s" // the schema as it is published; its Text is empty if only the running program can finish it
	Drafted  = "d" // the draft, for package verify to finish at run time
	Element  = "e" // the draft of an element on its own
)

// FieldRole is the role of the definition error of the field at index in [ListFields].
func FieldRole(index int) string { return strconv.Itoa(index) + "f" }

// ListFields returns nil, which stands for root itself, and then the fields of every struct in root.
func ListFields(root *typeinfo.Shape) []*typeinfo.Field {
	fields := []*typeinfo.Field{nil}
	root.Walk(func(s *typeinfo.Shape) {
		for i := range s.Fields {
			fields = append(fields, &s.Fields[i])
		}
	})
	return fields
}

// An Entry is a schema or, if IsError is set, a definition error.
type Entry struct {
	IsError, Wrapped, NeedsRecheck bool
	Text                           string
}

// Key returns the key of a shape's entry in a role.
func Key(s *typeinfo.Shape, role string) string { return role + fingerprint(s) }

// Record returns an entry as the table holds it: its key, a space, a character for each flag, its text, and a NUL.
func Record(key string, e Entry) string {
	flag := map[bool]string{false: "-", true: "+"}
	return key + " " + flag[e.IsError] + flag[e.Wrapped] + flag[e.NeedsRecheck] + strings.ReplaceAll(e.Text, "\x00", "") + "\x00"
}

func readTable() map[string]Entry {
	entries := map[string]Entry{}
	for text := table; text != ""; {
		var record string
		record, text, _ = strings.Cut(text, "\x00")
		key, rest, _ := strings.Cut(record, " ")
		entries[key] = Entry{IsError: rest[0] == '+', Wrapped: rest[1] == '+', NeedsRecheck: rest[2] == '+', Text: rest[3:]}
	}
	return entries
}
