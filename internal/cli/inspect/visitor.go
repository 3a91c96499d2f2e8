//go:build !js

package inspect

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"

	"github.com/webmcpgo/webmcp-go/internal/browser/origintrial"
	"github.com/webmcpgo/webmcp-go/internal/cli/browser"
)

// A Visit is what a visitor gets whose Chrome does not have the WebMCP flag.
type Visit struct {
	// Problem says why they get no tools, and the fix. It is "" if they do.
	Problem string
	// Until is when the last of the tokens that Chrome accepts expires. It is zero if there is none.
	Until time.Time
}

// OpenAsVisitor opens the page's address again, with its cookies, in a Chrome without the flag.
func (p *Page) OpenAsVisitor(ctx context.Context) (Visit, error) {
	cookies, err := p.tab.Cookies(p.URL())
	if err != nil {
		return Visit{}, err
	}
	visitor, err := Open(ctx, p.URL(), Options{Browser: browser.Options{NoWebMCP: true}, Cookies: cookies})
	if err != nil {
		return Visit{}, err
	}
	defer visitor.Close()
	var probed struct {
		Origin            string
		Native            bool
		DeniesComposition bool
		Tokens            []string
	}
	if err := visitor.evalSettled(ctx, &probed, "webmcpProbe.describeVisit()"); err != nil {
		return Visit{}, err
	}
	if probed.DeniesComposition {
		return Visit{Problem: `a permissions policy denies "tool-composition" to the page; allow it in the Permissions-Policy header`}, nil
	}
	if probed.Native {
		until, err := visitor.getTrialExpiry()
		return Visit{Until: until}, err
	}
	problem := origintrial.Explain(append(probed.Tokens, visitor.getHeaderTokens()...), probed.Origin, time.Now())
	if problem == "" {
		problem = "Chrome rejects the origin-trial token, though its origin and expiry look right; " +
			"check that it was copied whole, and that the trial covers this version of Chrome"
	}
	return Visit{Problem: problem}, nil
}

func (p *Page) getHeaderTokens() (tokens []string) {
	response := p.getDocument().response
	if response == nil {
		return nil
	}
	isSeparator := func(r rune) bool { return strings.ContainsRune(", \n\"'", r) }
	for name, value := range response.Headers {
		if strings.EqualFold(name, "Origin-Trial") {
			tokens = append(tokens, strings.FieldsFunc(fmt.Sprint(value), isSeparator)...)
		}
	}
	return tokens
}

// getTrialExpiry asks Chrome, which alone knows which of the page's tokens count.
func (p *Page) getTrialExpiry() (end time.Time, err error) {
	trials, err := page.GetOriginTrials(p.mainFrame).Do(p.tab.Commands())
	for _, t := range trials {
		for _, token := range t.TokensWithStatus {
			accepted := t.TrialName == "WebMCP" && token.Status == cdp.OriginTrialTokenStatusSuccess
			if accepted && token.ParsedToken.ExpiryTime.Time().After(end) {
				end = token.ParsedToken.ExpiryTime.Time()
			}
		}
	}
	return end, err
}
