package webmcptest_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/webmcptest"
)

func TestLintWarnsAboutGoTypes(t *testing.T) {
	t.Parallel()
	type input struct {
		Code string `json:"code" validate:"required,alphanum" jsonschema_description:"The voucher's code."`
	}
	type output struct {
		Value fmt.Stringer `json:"value"`
	}
	redeem := func(context.Context, input) (output, error) { return output{}, nil }
	warnings := webmcptest.Lint(t, webmcp.Tool{Name: "redeem", Description: "Redeem a voucher.", Handler: webmcp.Func(redeem)})
	assert.Equal(t, []string{
		`warning: redeem: input.Code: the rule "alphanum" of the validate tag is not enforced; check it in the handler`,
		"warning: redeem: output.Value: the interface fmt.Stringer may hold anything, so its schema admits anything; " +
			"describe it with webmcp.WithTypeSchema, or send another type with webmcp.WithCodec",
	}, warnings)
}
