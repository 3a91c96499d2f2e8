//go:build !js

package devtools

import (
	"bytes"
	"encoding/json"
	"sync"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp"
)

// toolIDs holds the toolId that a browser sent for each tool. The pinned cdproto
// drops that member, so it is read from chromedp's protocol log.
type toolIDs struct{ byTool sync.Map }

type toolIDsKey struct{}

// A frameTool identifies a tool where there is no toolId.
type frameTool struct {
	FrameID cdp.FrameID `json:"frameId"`
	Name    string      `json:"name"`
}

// readProtocolLog is chromedp's debug logger, which gets each message before the listeners do.
func (ids *toolIDs) readProtocolLog(_ string, args ...any) {
	for _, arg := range args {
		message, _ := arg.([]byte)
		if bytes.HasPrefix(message, []byte(`{"method":"`+cdproto.EventWebMCPToolsAdded+`"`)) {
			ids.record(message)
		}
	}
}

func (ids *toolIDs) record(message []byte) {
	var event struct {
		Params struct {
			Tools []struct {
				frameTool
				ToolID string `json:"toolId"`
			} `json:"tools"`
		} `json:"params"`
	}
	_ = json.Unmarshal(message, &event) // chromedp reports a malformed message
	for _, tool := range event.Params.Tools {
		ids.byTool.Store(tool.frameTool, tool.ToolID)
	}
}

// newInvokeParams returns the parameters of WebMCP.invokeTool, which takes exactly one of toolId and toolName.
func (ids *toolIDs) newInvokeParams(tool frameTool, arguments string) map[string]any {
	params := map[string]any{"frameId": tool.FrameID, "input": json.RawMessage(arguments)}
	if id, isKnown := ids.byTool.Load(tool); isKnown && id != "" {
		params["toolId"] = id
	} else {
		params["toolName"] = tool.Name
	}
	return params
}
