//go:build !js

package generate_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

const (
	marshalText   = "func (T) MarshalText() ([]byte, error) { return nil, nil }"
	unmarshalText = "func (*T) UnmarshalText([]byte) error { return nil }"
)

// enumCases declare a type T. expected lists its choices, or is "" if it must get no Enum.
var enumCases = []struct{ source, expected string }{
	{`type T string; const (B T = "b"; A T = "a"); const C = T("c")`, "B A C"},
	{`type T string; const (A T = "a"; B T = "b"; Default = A; limit = 3); var _ T = ""`, "A B"},
	{`type T string; const (Get T = http.MethodGet; Put T = http.MethodPut)`, "Get Put"},
	{`type T string; const (None T = "none"; Daily T = "daily"; Weekly T = "weekly")`, "None Daily Weekly"},
	{`type T int; const (_ T = iota; A; _; B; C); func (t T) next() T { return t%4 + 1 }`, "A B C"},
	{`type T uint8; const (A T = 1; B T = 2)`, "A B"},
	{`type T int; const (Low T = 10; Mid T = 20; High T = 30)`, "Low Mid High"},
	{`type T int; const (A T = iota; B); ` + marshalText + "; " + unmarshalText, "A B"},
	{`type T int; const (red T = iota; blue; numColors)`, "red blue"},
	{`type T int; const (Red T = iota; Blue; colorCount)`, "Red Blue"},
	{`type T int; const (Red T = iota; Blue; Colors); var _ [Colors]string`, "Red Blue"},
	{`type T int; const (red T = iota; blue; tCount)`, "red blue"},
	{`type T int; const (TRed T = iota; TBlue; TMax); func (t T) valid() bool { return t < TMax }`, "TRed TBlue"},
	{`type T int; const (Sum T = iota; Mean; Count)`, "Sum Mean Count"},

	{`type T int; const (Read T = 1 << iota; Write)`, ""},
	{`type T int; const (Read T = 1; Write T = 2; Run T = 4)`, ""},
	{`type T int; const (Read T = 1; Write T = 2); func has(t T) bool { return t&Read != 0 }`, ""},
	{`type T int; const (Read T = 1; Write T = 2; Both = Read | Write)`, ""},
	{`type T int64; const (B T = 1; KB = 1000 * B; MB = 1000 * KB)`, ""},
	{`type T int; const (Cent T = 1; Dollar T = 100)`, ""},
	{`type T int; const (Free T = 0; Penny T = 1); func add(a, b T) T { a += b; return a }`, ""},
	{`type T time.Duration; const (Short = T(time.Second); Long = T(time.Minute))`, ""},
	{`type T float64; const (Freezing T = 0; Boiling T = 100)`, ""},
	{`type T int; const (HTTP T = 80; HTTPS T = 443)`, ""},
	{`type T int; const (Unlimited T = -1; NoRetries T = 0)`, ""},
	{`type T string; const Anonymous T = "anonymous"`, ""},
	{`type T string; const (DefaultRegion T = "eu"; AnyRegion T = "*")`, ""},
	{`type T string; const (Euro T = "EUR"; Pound T = "GBP"); var _ = []T{"JPY"}`, ""},
	{`type T string; const (A T = "a"; B T = "b"; C = "c")`, ""},
	{`type T int; const (A T = iota; B); ` + unmarshalText, ""},
	{`type T int; const (A T = iota; B); ` + marshalText, ""},
	{`type T int; const (A T = iota; B); func (T) Enum() []any { return nil }`, ""},
	{`type T int; const (A T = iota; B); func (t T) Enum() *T { return &t }`, ""},
}

var listedConstant = regexp.MustCompile(`\t\t(\w+),`)

func TestOnlyAClosedSetOfConstantsBecomesAnEnum(t *testing.T) {
	enterApp(t)
	for i, c := range enumCases {
		source := "package p\n\n//go:generate webmcp generate\n\n"
		for name, path := range map[string]string{"http.": "net/http", "time.": "time"} {
			if strings.Contains(c.source, name) {
				source += fmt.Sprintf("import %q\n", path)
			}
		}
		write(t, fmt.Sprintf("cases/%d/p.go", i), source+c.source+"\n")
	}
	run(t, "./cases/...")
	for i, c := range enumCases {
		var choices []string
		for _, match := range listedConstant.FindAllStringSubmatch(read(t, fmt.Sprintf("cases/%d/webmcp_gen.go", i)), -1) {
			choices = append(choices, match[1])
		}
		assert.Equal(t, c.expected, strings.Join(choices, " "), c.source)
	}
	goCommand(t, nil, "build", "./cases/...")
}

func TestAnEnumHoldsOnEveryPlatformAndInEveryPackage(t *testing.T) {
	for path, source := range map[string]string{
		"more_js.go":    "package main\nconst huge size = `xl`",
		"more_linux.go": "package main\nfunc (size) Enum() []any { return nil }",
	} {
		t.Run(path, func(t *testing.T) {
			enterApp(t)
			write(t, path, source)
			run(t, ".")
			assert.NotContains(t, read(t, "webmcp_gen.go"), "Enum")
		})
	}
	enterApp(t)
	write(t, "model/tier.go", "package model\ntype Tier int\nconst (Silver Tier = iota; Gold)")
	edit(t, "model/model.go", "Buyer struct{}", "Buyer struct{ Tier Tier }")
	write(t, "more.go", "package main\nimport `example.com/app/model`\nconst platinum model.Tier = 2")
	assert.Contains(t, strings.Join(run(t, "./model").Notes, "\n"), "Tier gets no Enum, since the code has values of it that are not among")
}
