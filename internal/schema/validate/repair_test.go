package validate_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/schema/validate"
)

// joinMembers returns an object of count members, each formatted from its index.
func joinMembers(format string, count int) string {
	members := make([]string, count)
	for i := range members {
		members[i] = fmt.Sprintf(format, i)
	}
	return "{" + strings.Join(members, ",") + "}"
}

func compileWideObject(t testing.TB, propertyCount int) *validate.Schema {
	properties := joinMembers(`"maxPrice%d":{"type":"integer"}`, propertyCount)
	schema, err := validate.CompileInput(tree(t, `{"additionalProperties":false,"properties":`+properties+`}`))
	require.NoError(t, err)
	return schema
}

// A quadratic repair takes hundreds of times as long as no repair, so the bound holds on a loaded machine.
func TestKeyRepairIsLinear(t *testing.T) {
	const propertyCount = 20_000
	schema := compileWideObject(t, propertyCount)
	exact, misspelled := joinMembers(`"maxPrice%d":1`, propertyCount), joinMembers(`"max_price%d":1`, propertyCount)
	measureFastest := func(arguments string) time.Duration {
		fastest := time.Duration(math.MaxInt64)
		for range 3 {
			start := time.Now()
			repaired, _, err := schema.Arguments([]byte(arguments))
			fastest = min(fastest, time.Since(start))
			require.NoError(t, err)
			require.Equal(t, exact, string(repaired.JSON()))
		}
		return fastest
	}
	assert.Less(t, measureFastest(misspelled), 50*measureFastest(exact))
}

func BenchmarkKeyRepair(b *testing.B) {
	for _, propertyCount := range []int{1000, 5000} {
		schema := compileWideObject(b, propertyCount)
		arguments := []byte(joinMembers(`"max_price%d":1`, propertyCount))
		b.Run(fmt.Sprint(propertyCount), func(b *testing.B) {
			for b.Loop() {
				_, _, err := schema.Arguments(arguments)
				require.NoError(b, err)
			}
		})
	}
}
