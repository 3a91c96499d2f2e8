package openapi_test

import (
	"context"
	"fmt"
	"log"
	"net/http"

	"github.com/webmcpgo/webmcp-go/webmcp/openapi"
)

func ExampleTools() {
	document := []byte(`
openapi: 3.1.0
paths:
  /products/{id}:
    get:
      summary: Get a product by its ID.
      parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
`)
	api := http.NewServeMux()
	api.HandleFunc("GET /products/{id}", func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, `{"id": %s, "name": "Wool cap"}`, r.PathValue("id"))
	})

	tools, err := openapi.Tools(document, api, "GET /products/{id}")
	if err != nil {
		log.Fatal(err)
	}
	// A server passes the tools to remote.NewHandler. This calls one directly.
	result, err := tools[0].Call(context.Background(), []byte(`{"id": 7}`))
	fmt.Println(tools[0].Name, string(result), err)
	// Output: get_products_by_id {"id":7,"name":"Wool cap"} <nil>
}
