// Package envelope holds the JSON that a call gives back: how a value is wrapped,
// the failure object, their published schema, and the ways of reading them.
package envelope

import (
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
)

// SuccessRef points to the part of a published output schema that describes a success.
const SuccessRef = "#/anyOf/0"

const failureSchema = `{"type":"object","properties":{"isError":{"const":true},"code":{"type":"string"},` +
	`"content":{"type":"array","items":{"type":"object"}}},"required":["isError","code","content"]}`

// OutputSchema returns the published schema of a tool whose results fit value,
// under "result" if wrapped, or are failures. It changes value.
func OutputSchema(value *jsontree.Value, wrapped bool) []byte {
	pointer := SuccessRef
	if wrapped {
		pointer += "/properties/result"
	}
	schematree.Rebase(value, "#", pointer)
	var defs string
	if value.Get("$defs") != nil {
		defs = `,"$defs":` + string(value.Get("$defs").JSON())
	}
	value.Delete("$defs")
	value.Delete("$schema")
	value.Delete("$id")
	success := string(value.JSON())
	if wrapped {
		success = `{"type":"object","properties":{"result":` + success + `},"required":["result"],"additionalProperties":false}`
	}
	return []byte(`{"type":"object","anyOf":[` + success + "," + failureSchema + "]" + defs + "}")
}

// IsOwnSchema reports whether [OutputSchema] wrote the schema in text.
func IsOwnSchema(text []byte) bool {
	published, _ := jsontree.Parse(text, jsontree.DocumentDepth)
	return isOurs(&published)
}

// isOurs reports whether [OutputSchema] wrote a schema.
func isOurs(published *jsontree.Value) bool {
	options := published.Get("anyOf").Children()
	if len(options) != 2 {
		return false
	}
	failure, _ := jsontree.Read(failureSchema, jsontree.DocumentDepth)
	return options[1].Canonical() == failure.Canonical()
}

// SuccessSchema undoes [OutputSchema], but for the wrapping. It returns any
// other schema as it is.
func SuccessSchema(published jsontree.Value) jsontree.Value {
	if !isOurs(&published) {
		return published
	}
	success := published.Get("anyOf").Items[0]
	if defs := published.Get("$defs"); defs != nil {
		success.Set("$defs", *defs)
	}
	schematree.Rebase(&success, SuccessRef, "#")
	return success
}
