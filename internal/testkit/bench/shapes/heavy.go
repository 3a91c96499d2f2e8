package shapes

import "context"

// Heavy has a field for each way in which little JSON can take much memory.
type Heavy struct {
	Few    []int    `json:"few,omitempty" jsonschema:"maxItems=100"`
	Ints   []int    `json:"ints,omitempty"`
	Unique []int    `json:"unique,omitempty" jsonschema:"uniqueItems=true"`
	Tree   []Branch `json:"tree,omitempty" jsonschema:"uniqueItems=true"`
	Any    any      `json:"any,omitempty"`
	Filled []struct {
		Size   string `json:"size,omitempty" jsonschema:"default=medium"`
		Amount int    `json:"amount,omitempty" jsonschema:"default=1"`
	} `json:"filled,omitempty"`
}

// A Branch holds more of them.
type Branch struct {
	N    int      `json:"n,omitempty"`
	Tree []Branch `json:"tree,omitempty" jsonschema:"uniqueItems=true"`
}

// TakeHeavy does nothing.
func TakeHeavy(context.Context, Heavy) (Count, error) { return Count{}, nil }
