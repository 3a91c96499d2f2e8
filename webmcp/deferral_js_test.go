//go:build !webmcp_lean

// Deferral is in the page script. A lean module gets that from the loader, which these tests lack.

package webmcp_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/webmcp"
)

// startOnRecordingHost registers the tool "slow" on a host that records its changes in the
// global "changes", and starts a call that lasts until finish. members are added to the host.
func startOnRecordingHost(t *testing.T, members string) (r *webmcp.Registration, slow webmcp.Tool, finish func()) {
	inPage(t, `globalThis.changes = []; globalThis.isRejecting = false`)
	swapHost(t, `{`+members+` getTools: async () => [], async registerTool({description, execute}, {signal}) {
		if (isRejecting) throw new Error("too many changes");
		globalThis.execute = execute;
		changes.push("+" + description);
		signal.addEventListener("abort", () => changes.push("-" + description));
	}}`)
	finished := make(chan none)
	slow = withDescription("old", tool("slow", func(context.Context, none) (string, error) {
		<-finished
		return "done", nil
	}))
	r = register(t, slow)
	inPage(t, `globalThis.running = execute({})`)
	return r, slow, func() {
		close(finished)
		assert.Equal(t, "done", inPage(t, `const {result} = await running; await task(); await task(); return result`).String())
	}
}

func getChanges(t *testing.T) string { return inPage(t, `return changes.join()`).String() }

func TestAnOldHostSeesAChangeOnlyAfterTheResult(t *testing.T) {
	r, _, finish := startOnRecordingHost(t, "")
	require.NoError(t, r.Replace(t.Context(), withDescription("new", returning("slow", "successor"))))
	assert.Equal(t, "successor", inPage(t, `return (await execute({})).result`).String())
	assert.Equal(t, "+old", getChanges(t))
	finish()
	assert.Equal(t, "+old,-old,+new", getChanges(t))
}

func TestAnOldHostSeesNoChangeThatWasUndoneDuringACall(t *testing.T) {
	r, slow, finish := startOnRecordingHost(t, "")
	require.NoError(t, r.Replace(t.Context()))
	require.NoError(t, r.Replace(t.Context(), slow))
	finish()
	assert.Equal(t, "+old", getChanges(t))
}

func TestALateRejectionByAnOldHostIsLogged(t *testing.T) {
	r, _, finish := startOnRecordingHost(t, "")
	logged := console(t)
	require.NoError(t, r.Replace(t.Context(), withDescription("new", returning("slow", ""))))
	inPage(t, `isRejecting = true`)
	finish()
	assert.Equal(t, `webmcp: cannot list the changed tool "slow": Error: too many changes`, logged())
}

func TestANewerHostWithoutOntoolcancelUnregistersAtOnce(t *testing.T) {
	r, _, finish := startOnRecordingHost(t, "waitForToolsUntil() {},")
	r.Unregister()
	assert.Equal(t, "+old,-old", getChanges(t))
	finish()
}
