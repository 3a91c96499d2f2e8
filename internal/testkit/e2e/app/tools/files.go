package tools

import (
	"context"
	"slices"

	"github.com/webmcpgo/webmcp-go/webmcp"
)

// A FileList is the input and the output of [Reverse].
type FileList struct {
	Files []webmcp.File `json:"files"`
	// Ask makes the call wait for the user's approval.
	Ask bool `json:"ask,omitempty"`
}

// Reverse returns the files with their bytes in reverse order.
func Reverse(ctx context.Context, in FileList) (FileList, error) {
	for _, file := range in.Files {
		slices.Reverse(file.Data)
	}
	if in.Ask {
		return in, Question{Title: "Reverse?"}.Confirm(ctx)
	}
	return in, nil
}
