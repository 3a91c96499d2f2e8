//go:build !webmcp_lean || webmcp_json_engine

package codec

import (
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
)

// coderOptions returns the options that encoding/json gives to a streaming
// method, which inherits them when it calls json.MarshalEncode or json.UnmarshalDecode.
func coderOptions(quotesNumbers bool) []jsontext.Options {
	return []jsontext.Options{json.DefaultOptionsV1(), jsonv2.StringifyNumbers(quotesNumbers)}
}
