package validate

import (
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
)

// caseHasMeaning reports whether sent, which differs from choice only in case,
// may stand for something else, as "Mb" does beside "MB", and "mW" beside "MW".
//
// Many short codes look like units too, such as "GB" for a country. Those are
// told apart by the other choices.
func caseHasMeaning(sent, choice string, choices []jsontree.Value) bool {
	if !isUnit(choice) && len(choice) > 1 {
		return false
	}
	return isMixedCase(sent) || isMixedCase(choice) || mostlyUnits(choices)
}

func isMixedCase(s string) bool { return s != strings.ToLower(s) && s != strings.ToUpper(s) }

func mostlyUnits(choices []jsontree.Value) bool {
	units, letters := 0, 0
	for i := range choices {
		switch text := choices[i].Content(); {
		case isUnit(text):
			units++
		case len(text) == 1:
			letters++
		}
	}
	return units > 0 && 2*(units+letters) >= len(choices)
}

// isUnit reports whether s is, in any case, a unit's symbol with a prefix, a number or both,
// as in "kW", "1M" and "100 Mbps".
func isUnit(s string) bool {
	const (
		prefixes = "nmkgtp"
		symbols  = " b ib bit ibit bps w wh v va a ah hz j m g l s t n pa ohm ev "
	)
	symbol := strings.TrimLeft(s, "0123456789. ")
	hasNumber := symbol != s
	symbol, _, _ = strings.Cut(strings.ToLower(symbol), "/")
	switch {
	case symbol == "":
		return false
	case hasNumber && len(symbol) == 1:
		return true
	}
	return strings.Contains(prefixes, symbol[:1]) && strings.Contains(symbols, " "+symbol[1:]+" ")
}
