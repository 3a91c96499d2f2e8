//go:build !js

package corpus_test

import (
	"testing"
	standarduuid "uuid"

	"github.com/google/go-github/v93/github"
	"github.com/google/uuid"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/shopspring/decimal"
	"github.com/stretchr/testify/assert"

	"github.com/webmcpgo/webmcp-go/internal/call/handler"
	"github.com/webmcpgo/webmcp-go/webmcp"
)

type (
	maskedTime   struct{ pgtype.Time }
	maskedAmount struct{ decimal.Decimal }
	// Each of these has a field that the promoted method drops.
	labelledAmount struct {
		decimal.Decimal
		Label string
	}
	labelledID struct {
		uuid.UUID
		Label string
	}
	labelledText struct {
		pgtype.Text
		Label string
	}
	labelledTimestamp struct {
		*github.Timestamp
		Label string
	}
)

func (maskedTime) MarshalText() ([]byte, error)   { return []byte("***"), nil }
func (maskedAmount) MarshalJSON() ([]byte, error) { return []byte(`"***"`), nil }

func TestAnOwnMethodOverridesTheRuleForAnEmbeddedType(t *testing.T) {
	for _, tool := range []webmcp.Tool{
		returning(of[maskedTime]{maskedTime{pgtype.Time{Microseconds: 1, Valid: true}}}),
		returning(of[maskedAmount]{maskedAmount{decimal.New(5, 0)}}),
	} {
		assert.Equal(t, `{"v":"***"}`, resultOf(t, tool, `{}`))
	}
}

func TestAMethodPromotedFromAThirdPartyTypeMustNotDropAField(t *testing.T) {
	for _, tool := range []webmcp.Tool{
		returning(labelledAmount{}), returning(labelledID{}), returning(labelledText{}), returning(labelledTimestamp{}),
	} {
		assert.ErrorContains(t, handler.Of(tool.Handler).Err, "so Label would be lost")
	}
}

func TestTheStandardUUIDHasItsFormat(t *testing.T) {
	row{echo[of[standarduuid.UUID]](), aUUID, map[string]string{id: id, `"1"`: "!a UUID"}}.verify(t)
}
