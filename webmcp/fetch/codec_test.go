//go:build !js

package fetch_test

import (
	"encoding/json/jsontext"
	"errors"
	"io"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/webmcp/fetch"
	"github.com/webmcpgo/webmcp-go/webmcp/webmcptest"
)

type (
	maskedSecret string
	maskedCard   struct{ Number string }
	guardedRole  string
)

func (maskedSecret) MarshalJSONTo(e *jsontext.Encoder) error {
	return e.WriteToken(jsontext.String("***"))
}
func (maskedCard) AppendText(b []byte) ([]byte, error) { return append(b, "*1111"...), nil }
func (*guardedRole) UnmarshalJSONFrom(*jsontext.Decoder) error {
	return errors.New("the role is reserved")
}

func TestBodiesAndResponsesFollowEncodingJSON(t *testing.T) {
	t.Parallel()
	ctx := webmcptest.WithBackend(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { _, _ = io.Copy(w, r.Body) })).Context()
	type page struct{ Limit int }
	type record struct {
		Price    int            `json:"price€"`
		MaxPrice int            `json:"maxPrice,omitempty,case:strict"`
		Page     *page          `json:",embed"`
		Rest     map[string]any `json:",embed"`
	}

	body := record{Page: &page{2}, Rest: map[string]any{"a": maskedSecret("x"), "b": maskedCard{"4"}}}
	sent, err := fetch.Post[jsontext.Value](ctx, "/", body)
	require.NoError(t, err)
	assert.Equal(t, `{"price€":0,"Limit":2,"a":"***","b":"*1111"}`, string(sent))

	received, err := fetch.Post[record](ctx, "/", jsontext.Value(`{"price€":1,"limit":2,"MAXPRICE":3}`))
	require.NoError(t, err)
	assert.Equal(t, record{Price: 1, Page: &page{2}, Rest: map[string]any{"MAXPRICE": 3.0}}, received)

	_, err = fetch.Post[[]guardedRole](ctx, "/", []string{"admin"})
	assert.ErrorContains(t, errors.Unwrap(err), "the role is reserved")

	type formatted struct {
		V int `json:"v,format:unix"`
	}
	_, err = fetch.Post[jsontext.Value](ctx, "/", formatted{})
	assert.ErrorContains(t, errors.Unwrap(err), "rejects the option format")
	_, err = fetch.Post[formatted](ctx, "/", map[string]int{"v": 1})
	assert.ErrorContains(t, errors.Unwrap(err), "rejects the option format")
}
