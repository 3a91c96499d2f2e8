// Handwritten-http serves a search tool that asks the back end through net/http.
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net/http"

	"github.com/webmcpgo/webmcp-go/internal/testkit/bench/catalog"
	"github.com/webmcpgo/webmcp-go/internal/testkit/bench/peers/hand"
)

func search(ctx context.Context, in catalog.Input) (out catalog.Output, err error) {
	body, err := json.Marshal(in)
	if err != nil {
		return out, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, "/api/search", bytes.NewReader(body))
	if err != nil {
		return out, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return out, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return out, errors.New(response.Status)
	}
	err = json.NewDecoder(response.Body).Decode(&out)
	return out, err
}

func main() {
	hand.Register(catalog.Name, catalog.Description, search)
	select {}
}
