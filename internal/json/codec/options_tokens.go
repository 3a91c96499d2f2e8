//go:build webmcp_lean && !webmcp_json_engine

package codec

import "encoding/json/jsontext"

// coderOptions returns those of encoding/json's options that affect tokens. The
// program does not import encoding/json/v2, so nothing can read the others.
func coderOptions(bool) []jsontext.Options {
	return []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}
}
