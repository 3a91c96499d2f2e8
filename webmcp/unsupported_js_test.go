package webmcp_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/webmcp"
)

func TestWithoutWebMCPATestIsToldToUseWebmcpTest(t *testing.T) {
	swapHost(t, `undefined`)
	inPage(t, `globalThis.navigatorProperty = Object.getOwnPropertyDescriptor(navigator, "modelContext");
		Object.defineProperty(navigator, "modelContext", {value: undefined, configurable: true})`)
	defer inPage(t, `delete navigator.modelContext;
		if (navigatorProperty) Object.defineProperty(navigator, "modelContext", navigatorProperty)`)
	_, err := webmcp.GetTools(t.Context())
	require.ErrorIs(t, err, webmcp.ErrUnsupported)
	assert.ErrorContains(t, err, `run the tests with "webmcp test"`)
}
