//go:build !js

package mcpbridge

import (
	"encoding/json"
)

// decodeAs reads as a T what the SDK has decoded into maps. It reports false if
// the value is absent or has another shape.
func decodeAs[T any](value any) (decoded T, ok bool) {
	if value == nil {
		return decoded, false
	}
	err := json.Unmarshal(encode(value), &decoded)
	return decoded, err == nil
}

// encode gives back the JSON of what the SDK has decoded, which cannot fail.
func encode(value any) json.RawMessage {
	text, _ := json.Marshal(value)
	return text
}
