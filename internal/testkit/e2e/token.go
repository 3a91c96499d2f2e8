//go:build e2e && !js

package e2e

import (
	"crypto/ed25519"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"slices"
	"time"
)

var trialKey = ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))

// TrustTokens is the flag that makes Chrome accept what [Token] signs.
var TrustTokens = "--origin-trial-public-key=" + base64.StdEncoding.EncodeToString(trialKey.Public().(ed25519.PublicKey))

// Token returns an origin-trial token for WebMCP that lasts as long as given.
func Token(origin string, lasts time.Duration) string {
	return sign(origin, lasts, false)
}

// ThirdPartyToken is like [Token], for a script of that origin to add to others' pages.
func ThirdPartyToken(origin string, lasts time.Duration) string {
	return sign(origin, lasts, true)
}

func sign(origin string, lasts time.Duration, thirdParty bool) string {
	const version = "\x03"
	expiry := time.Now().Add(lasts).Unix()
	claims := fmt.Appendf(nil, `{"origin":%q,"feature":"WebMCP","expiry":%d,"isThirdParty":%t}`, origin, expiry, thirdParty)
	body := append(binary.BigEndian.AppendUint32(nil, uint32(len(claims))), claims...)
	signature := ed25519.Sign(trialKey, append([]byte(version), body...))
	return base64.StdEncoding.EncodeToString(slices.Concat([]byte(version), signature, body))
}
