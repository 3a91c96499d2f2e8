package origintrial_test

import (
	"encoding/base64"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/webmcpgo/webmcp-go/internal/browser/origintrial"
)

func TestExplainMatchesOriginsAsChromeDoes(t *testing.T) {
	token := func(claims string) string {
		return base64.StdEncoding.EncodeToString(append(make([]byte, 69), `{"expiry":2000,`+claims+`}`...))
	}
	exact := token(`"feature":"WebMCP","origin":"https://shop.example:443"`)
	wide := token(`"feature":"WebMCP","origin":"https://shop.example:443","isSubdomain":true`)
	other := token(`"feature":"Other","origin":"https://shop.example:443"`)
	explain := func(origin string, tokens ...string) string {
		return origintrial.Explain(tokens, origin, time.Unix(1000, 0))
	}

	assert.Empty(t, explain("https://shop.example", "damaged", other, exact))
	assert.Empty(t, explain("https://www.shop.example", exact, wide))
	assert.Equal(t, origintrial.Missing, explain("https://shop.example", other))
	for _, origin := range []string{"https://myshop.example", "http://shop.example", "https://shop.example:8443"} {
		assert.Contains(t, explain(origin, wide), "for another origin", origin)
	}
	assert.Contains(t, explain("https://www.shop.example", exact), "for another origin")
	thirdParty := token(`"feature":"WebMCP","origin":"https://shop.example:443","isThirdParty":true`)
	assert.Contains(t, explain("https://shop.example", thirdParty), "third-party")
	assert.Empty(t, explain("https://shop.example", thirdParty, exact))
	for _, spaced := range []string{exact + "\n", " " + exact, exact[:76] + "\r\n  " + exact[76:]} {
		assert.Contains(t, explain("https://shop.example", spaced), "a space or a line break")
	}
}
