//go:build !js

package remote

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/call/caller"
	"github.com/webmcpgo/webmcp-go/internal/server"
)

// A replyBody has the members that protocol.go names, except for the result.
type replyBody struct {
	Tool     string            `json:"tool"`
	Confirm  map[string]string `json:"confirm,omitempty"`
	Files    []map[string]any  `json:"files,omitempty"`
	Navigate string            `json:"navigate,omitempty"`
	Relist   bool              `json:"relist,omitempty"`
	Retry    bool              `json:"retry,omitempty"`
}

// encodeResponse returns the body for a POST. It always has a result, since a plain client reads nothing else.
func encodeResponse(toolName string, r server.Response) []byte {
	if r.Failure != nil {
		r.Result = r.Failure.JSON()
	}
	body := replyBody{Tool: toolName, Navigate: r.NavigateURL, Relist: r.Relist, Retry: r.Retry}
	if p := r.Prompt; p != nil {
		body.Confirm = map[string]string{"title": p.Title, "message": p.Message, "approve": p.Approve, "decline": p.Decline, "state": r.State}
	}
	for _, file := range r.Files {
		body.Files = append(body.Files, map[string]any{"path": file.Path, "url": file.DataURL()})
	}
	text, _ := json.Marshal(body) // it holds only strings and booleans
	// The result is appended, since Marshal would scan it again.
	return slices.Concat(text[:len(text)-len("}")], []byte(`,"`+resultMember+`":`), r.Result, []byte("}"))
}

// writeProgress sends a line that precedes the response.
func writeProgress(w http.ResponseWriter, progress caller.Progress) {
	_ = json.NewEncoder(w).Encode([]any{progress.Done, progress.Total, progress.Message}) // a client that has gone needs no report
	_ = http.NewResponseController(w).Flush()
}

// replayCookies adds the Set-Cookie values of a call's first response to header,
// except for cookies that middleware has already set to a newer value.
func replayCookies(header http.Header, recorded []string) {
	newer := header.Values("Set-Cookie")
	for _, cookie := range recorded {
		name, _, _ := strings.Cut(cookie, "=")
		if !slices.ContainsFunc(newer, func(other string) bool { return strings.HasPrefix(other, name+"=") }) {
			header.Add("Set-Cookie", cookie)
		}
	}
}
