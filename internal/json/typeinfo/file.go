package typeinfo

import (
	"reflect"

	"github.com/webmcpgo/webmcp-go/internal/feature"
	"github.com/webmcpgo/webmcp-go/internal/json/attachment"
)

// IsFile reports whether t is webmcp.File.
func IsFile(t reflect.Type) bool {
	return feature.Files && Is(t, "github.com/webmcpgo/webmcp-go/webmcp", "File")
}

func fileForm(dir Direction) *Form {
	return &Form{Schema: [...]string{Input: attachment.InputSchema, Output: attachment.OutputSchema}[dir]}
}
