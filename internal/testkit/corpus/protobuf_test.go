//go:build !js

package corpus_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"google.golang.org/protobuf/types/known/timestamppb"
	"google.golang.org/protobuf/types/known/typepb"

	"github.com/webmcpgo/webmcp-go/webmcp"
)

// cardinalityName is what a protobuf enum is encoded as.
type cardinalityName string

func (cardinalityName) Enum() []any {
	var names []any
	values := typepb.Field_Cardinality(0).Descriptor().Values()
	for i := range values.Len() {
		names = append(names, string(values.Get(i).Name()))
	}
	return names
}

var (
	cardinalityCodec = webmcp.WithCodec(
		func(c typepb.Field_Cardinality) (cardinalityName, error) { return cardinalityName(c.String()), nil },
		func(name cardinalityName) (typepb.Field_Cardinality, error) {
			return typepb.Field_Cardinality(typepb.Field_Cardinality_value[string(name)]), nil
		})
	timestampCodec = webmcp.WithCodec(
		func(ts *timestamppb.Timestamp) (time.Time, error) { return ts.AsTime(), ts.CheckValid() },
		func(at time.Time) (*timestamppb.Timestamp, error) { return timestamppb.New(at), nil })
)

func TestProtobufTypesAreConvertedByCodec(t *testing.T) {
	const names = `["CARDINALITY_UNKNOWN","CARDINALITY_OPTIONAL","CARDINALITY_REQUIRED","CARDINALITY_REPEATED"]`
	verifyAll(t, map[string]row{
		"enum": {echo[of[typepb.Field_Cardinality]](cardinalityCodec), `{"type":"string","enum":` + names + `}`, map[string]string{
			`"cardinality_repeated"`: `"CARDINALITY_REPEATED"`, `3`: "!must be one of",
		}},
		"Timestamp": {echo[of[*timestamppb.Timestamp]](timestampCodec), aDateTime, map[string]string{
			noon: `"2027-01-02T10:00:00Z"`, `null`: "", `{"seconds":1}`: "!must be a string",
		}},
	})
}

func TestACodecAppliesWhereverItsTypeAppears(t *testing.T) {
	const message = `{"name":"Order","fields":[{"cardinality":"CARDINALITY_REPEATED","name":"lines"}]}`
	assert.Equal(t, message, resultOf(t, echo[*typepb.Type](cardinalityCodec), message))

	const byName = `{"v":{"paid":["2027-01-02T10:00:00Z"]}}`
	assert.Equal(t, byName, resultOf(t, echo[of[map[string][]*timestamppb.Timestamp]](timestampCodec), byName))
}
