package remote

import "github.com/webmcpgo/webmcp-go/internal/call/caller"

// The query parameters that are the Handler's. All others are the site's, and go
// with every request of the page. They are not headers, which a site would have
// to allow by CORS. The script spells them too, in internal/browser/script/remote.
const (
	// These two make a GET give the script, or the list that has each tool's definition.
	scriptParameter = "script"
	listParameter   = "webmcp-list"

	toolParameter       = "tool"
	idParameter         = "webmcp-id"
	definitionParameter = "webmcp-definition" // as in the list that the agent saw
	stateParameter      = "webmcp-state"      // from the last round's question
	answerParameter     = "webmcp-answer"     // the person's answer to it
	epochParameter      = "webmcp-epoch"      // as in the latest list; without it, a rejection's outcome is "unknown"
	// A POST with this parameter, whose value is a call's ID, cancels that call once its connection has closed.
	cancelParameter = "webmcp-cancel"
)

// The members that the page's list adds to tools.json. Both are opaque.
const (
	definitionMember = "definition" // of each tool: a digest of its entry and of the user
	epochMember      = "epoch"      // of the list: it identifies the server's memory store
)

// The members of a call's reply.
const (
	toolMember     = "tool" // so that some other JSON cannot pass for a reply
	resultMember   = "result"
	filesMember    = "files"    // [{path, url}]: a data URL for each file descriptor in the result
	confirmMember  = "confirm"  // a question for the person, with its state
	navigateMember = "navigate" // where the page is to go after the result
	relistMember   = "relist"   // true if the list may have changed
	retryMember    = "retry"    // true if the same request may succeed on another instance
)

// answerWords are the values of answerParameter.
var answerWords = [...]string{caller.Declined: "declined", caller.Approved: "approved", caller.Unanswered: "unanswered"}
