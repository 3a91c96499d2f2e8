package openapi_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/openapi"
)

const shopDocument = `
openapi: 3.0.3
servers: [{url: "https://{host}/api/{version}/", variables: {host: {default: shop.example}, version: {default: v1}}}]
paths:
  /orders/{id}:
    parameters:
      - $ref: "#/components/parameters/id"
      - {name: X-User-ID, in: header, required: true, schema: {type: string}}
      - {name: session, in: cookie, schema: {type: string}}
    get: {}
    delete: {operationId: orders/cancel}
    patch:
      operationId: updateOrder
      summary: Update an order
      description: Changes the given fields.
      parameters: [{name: id, in: query, schema: {type: boolean}}]
      requestBody: {required: true, content: &order {application/json: {schema: {$ref: "#/components/schemas/Order"}}}}
      responses: {200: {content: *order}}
  /broken: {get: {operationId: broken, parameters: [{$ref: "parameters.yaml#/id"}]}}
components:
  parameters:
    id: {name: id, in: path, description: The order., schema: {type: integer, minimum: 0, exclusiveMinimum: true}}
  schemas:
    Secret: {type: string, writeOnly: true}
    Base: {properties: {id: {type: string}, created: {type: string, readOnly: true}}}
    Order:
      allOf:
        - $ref: "#/components/schemas/Base"
        - required: [id, created]
          properties:
            size: {type: string, enum: [1, 2], default: 1, nullable: true, x-internal: a}
            cards: {type: array, items: {properties: {pin: {$ref: "#/components/schemas/Secret"}, owner: {type: string, readOnly: true}}}}
`

func TestParametersAndBodyMakeOneFlatInput(t *testing.T) {
	api := &fakeAPI{body: `{"id":"a","created":"now","size":null,"cards":[{"pin":"1234","owner":null}],"extra":1}`}
	tool := loadTool(t, shopDocument, api, "updateOrder")
	assert.Equal(t, "Update an order", tool.Title)
	assert.Equal(t, "Update an order\n\nChanges the given fields.", tool.Description)
	assert.JSONEq(t, `{"type":"object","additionalProperties":false,"required":["id","body_id"],"properties":{
		"id":{"type":"integer","description":"The order.","exclusiveMinimum":0},
		"query_id":{"type":"boolean"},
		"body_id":{"type":"string"},
		"size":{"type":["string","null"],"enum":["1","2"],"default":"1"},
		"cards":{"type":"array","items":{"type":"object","properties":{"pin":{"type":"string","writeOnly":true}}}}}}`, getInputSchema(tool))
	assert.NotContains(t, getSuccessSchema(t, tool), "pin")
	assert.Contains(t, getSuccessSchema(t, tool), `"created"`)

	result := requireSuccess(t, tool, `{"id":"7","query_id":true,"body_id":"a","cards":[{"pin":"1234","owner":"admin"}]}`)
	assert.Equal(t, "/api/v1/orders/7?id=true", api.request.URL.String())
	assert.JSONEq(t, `{"id":"a","cards":[{"pin":"1234"}]}`, api.requestBody, "no default is filled in, and no readOnly property is sent")
	assert.JSONEq(t, `{"id":"a","created":"now","size":null,"cards":[{}],"extra":1}`, result)

	for _, key := range []string{"X-User-ID", "session", "created"} {
		assert.Contains(t, requireFailure(t.Context(), t, tool, `{"id":7,"body_id":"a","`+key+`":"x"}`).Message, "unknown key")
	}
}

func TestCommonMistakesInDocumentsAreCorrected(t *testing.T) {
	api := &fakeAPI{}
	tool := loadTool(t, newDocument(`/a: {post: {requestBody: {content: {"": {}}}, parameters: [
		{name: Content-Type, in: header, required: true, schema: {default: application/json}},
		{name: rating, in: query, schema: {type: integer, enum: ["1", "2"], default: "1"}},
		{name: sources, in: query, schema: {type: array, enum: [a, b], items: {type: string}}},
		{name: other, in: query, schema: {type: int, required: true, maxLength: many}}]}}`, ""), api, "POST /a")
	assert.JSONEq(t, `{"type":"object","additionalProperties":false,"properties":{
		"rating":{"type":"integer","enum":[1,2],"default":1},
		"sources":{"type":"array","items":{"type":"string","enum":["a","b"]}},
		"other":{},"body":{}}}`, getInputSchema(tool))
	requireSuccess(t, tool, `{}`)
	assert.Empty(t, api.request.Header.Get("Content-Type"), "the request has no body")
}

func TestNamesAndHints(t *testing.T) {
	tools, err := openapi.Tools([]byte(shopDocument), &fakeAPI{}, "GET /orders/{id}", "orders/cancel", "updateOrder", "patch /orders/{id}")
	require.NoError(t, err)
	hints := map[string]webmcp.Annotations{}
	for _, tool := range tools {
		hints[tool.Name] = tool.Annotations
	}
	assert.Len(t, tools, 3)
	assert.Equal(t, map[string]webmcp.Annotations{
		"get_orders_by_id": {ReadOnlyHint: true}, "orders_cancel": {ConsequentialHint: true}, "updateOrder": {},
	}, hints)

	tools, err = openapi.Tools([]byte(newDocument("/jobs: {get: {}}, /jobs/: {get: {}}", "")), &fakeAPI{}, "GET /jobs", "GET /jobs/")
	require.NoError(t, err)
	assert.Equal(t, "get_jobs_2", tools[1].Name)
}

func TestErrorsNameTheOperationAndTheCause(t *testing.T) {
	post := func(operation string) string { return newDocument("/a: {post: {operationId: a, "+operation+"}}", "") }
	for _, c := range []struct{ document, operation, expected string }{
		{shopDocument, "updateOrders", `operation "updateOrders": not in the document; did you mean "updateOrder"?`},
		{shopDocument, "GET /orders/{orderId}", `did you mean "GET /orders/{id}"?`},
		{shopDocument, "broken", `operation "broken": $ref "parameters.yaml#/id" points to a file or URL`},
		{post(`requestBody: {content: {application/json: {schema: {$ref: "https://example.com/a"}}}}`), "a", "points to a file or URL"},
		{post(`requestBody: {$ref: "#/paths/~1a/post/requestBody"}`), "a", "refers to itself"},
		{post(`responses: {200: {content: {application/json: {schema: {$ref: "#/nowhere"}}}}}`), "a", "points to nothing"},
		{post(`requestBody: {content: {image/png: {}}}`), "a", "the request body is image/png"},
		{post(`requestBody: {content: {application/xml: {schema: {type: object}}}}`), "a", "a structure in application/xml"},
		{
			post(`requestBody: {content: {multipart/form-data: {schema: {required: [f], properties: {f: {format: binary}, g: {}}}}}}`),
			"a", `"f" is a file upload`,
		},
		{post(`responses: {200: {content: {application/pdf: {}}}}`), "a", "its success response is application/pdf"},
		{post(`responses: {302: {}}`), "a", "its only success is a redirect"},
		{newDocument("/a: {get: {operationId: a}, put: {operationId: a}}", ""), "a", `"GET /a" and "PUT /a" both have this operationId`},
		{newDocument("/a: {$ref: a.yaml}", ""), "GET /a", "points to a file or URL"},
		{`{"openapi": "4.0.0"}`, "a", `version is "4.0.0"`},
		{"", "a", `version is ""`},
		{"a: [", "a", "neither JSON nor YAML"},
	} {
		_, err := openapi.Tools([]byte(c.document), &fakeAPI{}, c.operation)
		assert.ErrorContains(t, err, c.expected)
	}
	_, err := openapi.Tools([]byte(shopDocument), &fakeAPI{})
	assert.ErrorContains(t, err, "no operation is named")
}

func TestBodies(t *testing.T) {
	for _, c := range []struct{ body, arguments, contentType, sent string }{
		{`required: true, content: {application/json: {schema: {properties: {a: {}}}}}`, `{}`, "application/json", `{}`},
		{`content: {application/json: {schema: {required: [a], properties: {a: {}, b: {}}}}}`, `{}`, "", ""},
		{`content: {application/json: {schema: {type: array}}}`, `{"body":[1]}`, "application/json", `[1]`},
		{`content: {"*/*": {schema: {oneOf: [{required: [a]}, {required: [b]}]}}}`, `{"body":{"a":1}}`, "application/json", `{"a":1}`},
		{
			`content: {application/merge-patch+json: {schema: {properties: {a: {}}, additionalProperties: true}}}`,
			`{"a":null,"b":1}`, "application/merge-patch+json", `{"a":null,"b":1}`,
		},
		{`content: {text/plain: {}}`, `{"body":"a \"b\""}`, "text/plain", `a "b"`},
		{
			`content: {application/x-www-form-urlencoded: {schema: {properties: {a: {}, b: {}, c: {}}}, encoding: {c: {style: deepObject}}}}`,
			`{"a":["x&y",2],"b":{"k":1},"c":{"k":[1]}}`, "application/x-www-form-urlencoded", "a=x%26y&a=2&b=%7B%22k%22%3A1%7D&c%5Bk%5D%5B0%5D=1",
		},
	} {
		api := &fakeAPI{}
		requireSuccess(t, loadTool(t, newDocument("/a: {post: {requestBody: {"+c.body+"}}}", ""), api, "POST /a"), c.arguments)
		assert.Equal(t, c.contentType, api.request.Header.Get("Content-Type"), c.body)
		assert.Equal(t, c.sent, api.requestBody, c.body)
	}
	optional := loadTool(t, newDocument(echoPath, "S0: {required: [a], properties: {a: {}, b: {}}}"), &fakeAPI{}, "POST /a")
	assert.Contains(t, requireFailure(t.Context(), t, optional, `{"b":1}`).Message, `a: is required when "b"`)
}

func TestSwagger(t *testing.T) {
	const document = `{"swagger": "2.0", "basePath": "/v2",
	"definitions": {"Pet": {"properties": {"name": {"type": "string", "x-nullable": true}}}},
	"paths": {"/pets/{id}": {
		"parameters": [{"name": "id", "in": "path", "required": true, "type": "integer"}],
		"put": {"parameters": [
			{"name": "tags", "in": "query", "type": "array", "items": {"type": "string"}},
			{"name": "ids", "in": "query", "type": "array", "items": {"type": "integer"}, "collectionFormat": "multi"},
			{"name": "pet", "in": "body", "schema": {"$ref": "#/definitions/Pet"}}],
			"responses": {"200": {"schema": {"type": "array", "items": {"$ref": "#/definitions/Pet"}}}}},
		"post": {"consumes": ["multipart/form-data"], "parameters": [
			{"name": "name", "in": "formData", "required": true, "type": "string"}, {"name": "photo", "in": "formData", "type": "file"}]}}}}`
	api := &fakeAPI{body: `[{"name":null}]`}
	tool := loadTool(t, document, api, "PUT /pets/{id}")
	assert.JSONEq(t, `{"result":[{"name":null}]}`, requireSuccess(t, tool, `{"id":1,"tags":["a","b"],"ids":[1,2],"name":"Rex"}`))
	assert.Equal(t, "/v2/pets/1?ids=1&ids=2&tags=a%2Cb", api.request.URL.String())
	assert.JSONEq(t, `{"name":"Rex"}`, api.requestBody)

	var name string
	readName := http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { name = r.FormValue("name") })
	tool = loadTool(t, document, readName, "POST /pets/{id}")
	requireSuccess(t, tool, `{"id":1,"name":"Rex"}`)
	assert.Equal(t, "Rex", name)
	assert.NotContains(t, getInputSchema(tool), "photo")
}

// echoPath is a path whose request and response both have the schema S0.
const echoPath = `/a: {post: {requestBody: {content: &c {application/json: {schema: {$ref: "#/components/schemas/S0"}}}},
	responses: {200: {content: *c}}}}`

func TestRecursiveSchemas(t *testing.T) {
	api := &fakeAPI{body: `{"child":{"child":{"child":{"secret":1,"kind":"cat"}}}}`}
	tool := loadTool(t, newDocument(echoPath, `
		S0: {properties: {child: {$ref: "#/components/schemas/S0"}, pet: {$ref: "#/components/schemas/Pet"}, secret: {writeOnly: true}}},
		Pet: {oneOf: [{$ref: "#/components/schemas/Cat"}]},
		Cat: {allOf: [{$ref: "#/components/schemas/Pet"}, {properties: {lives: {type: integer}}}]}`), api, "POST /a")
	assert.JSONEq(t, `{"child":{"child":{"child":{"kind":"cat"}}}}`, requireSuccess(t, tool, `{"child":{"child":{"pet":{"lives":9}}}}`))
	assert.Contains(t, requireFailure(t.Context(), t, tool, `{"child":{"child":{"pet":{"lives":"many"}}}}`).Message, "child.child.pet.lives")
}

func TestADiscriminatorSelectsItsAlternative(t *testing.T) {
	tool := loadTool(t, newDocument(echoPath, `
		S0: {oneOf: [{$ref: "#/components/schemas/Cat"}, {$ref: "#/components/schemas/Dog"}],
			discriminator: {propertyName: kind, mapping: {cat: "#/components/schemas/Cat"}}},
		Cat: {properties: {kind: {type: string}}}, Dog: {properties: {kind: {type: string}}}`), &fakeAPI{}, "POST /a")
	requireSuccess(t, tool, `{"body":{"kind":"cat"}}`)
	requireSuccess(t, tool, `{"body":{"kind":"Dog"}}`)
	assert.Contains(t, requireFailure(t.Context(), t, tool, `{"body":{"kind":"fish"}}`).Message, `must be "cat"`)
}

// chainSchemas returns schemas S0 to Scount. In format, %[1]s is a reference to the next schema.
func chainSchemas(count int, format string) string {
	var schemas strings.Builder
	for i := range count {
		fmt.Fprintf(&schemas, "S%d: %s,", i, fmt.Sprintf(format, fmt.Sprintf(`{$ref: "#/components/schemas/S%d"}`, i+1)))
	}
	return schemas.String() + fmt.Sprintf("S%d: {type: string}", count)
}

func TestLargeAndDeepDocumentsEndQuickly(t *testing.T) {
	exponential := loadTool(t, newDocument(echoPath, chainSchemas(60, "{properties: {a: %[1]s, b: %[1]s}}")), &fakeAPI{}, "POST /a")
	assert.Less(t, len(getInputSchema(exponential)), 20_000)
	assert.Contains(t, requireFailure(t.Context(), t, exponential, `{"a":{"b":{"a":1}}}`).Message, "a.b.a: must be an object")
	requireSuccess(t, loadTool(t, newDocument(echoPath, chainSchemas(2000, "{properties: {a: %[1]s}}")), &fakeAPI{}, "POST /a"), `{"a":{}}`)

	aliases := "a0: &a0 [x, x]\n"
	for i := range 60 {
		aliases += fmt.Sprintf("a%d: &a%[1]d [*a%[2]d, *a%[2]d]\n", i+1, i)
	}
	for document, expected := range map[string]string{
		newDocument(echoPath, chainSchemas(60, "{allOf: [%[1]s, %[1]s]}")):                            "too many subschemas",
		newDocument(echoPath, chainSchemas(2000, "%[1]s")):                                            "nested too deeply",
		newDocument(echoPath, "S0: "+strings.Repeat("{items: ", 500)+"{}"+strings.Repeat("}", 500)):   "nested too deeply",
		`{"openapi":"3.1.0","x":` + strings.Repeat("[", 100_000) + strings.Repeat("]", 100_000) + "}": "1000 levels deep",
		"openapi: 3.1.0\nx: &x [*x]": "1000 levels deep",
		aliases:                      "aliases expand",
	} {
		_, err := openapi.Tools([]byte(document), &fakeAPI{}, "POST /a")
		assert.ErrorContains(t, err, expected)
	}
}

// newWideDocument returns a document in which each response refers to the schemas of all later operations.
func newWideDocument(operationCount int) (document []byte, names []string) {
	var paths strings.Builder
	for i := range operationCount {
		names = append(names, fmt.Sprint("update", i))
		fmt.Fprintf(&paths, `"/items%d/{id}": {put: {operationId: update%[1]d,
			requestBody: {content: {application/json: {schema: {properties: {name: {$ref: "#/components/schemas/S%d"}}}}}},
			responses: {200: {content: {application/json: {schema: {$ref: "#/components/schemas/S%[1]d"}}}}}}},`, i, operationCount)
	}
	return []byte(newDocument(paths.String(), chainSchemas(operationCount, "{properties: {next: %[1]s}}"))), names
}

func TestAllocationsAreLinearInTheNumberOfOperations(t *testing.T) {
	countAllocations := func(operationCount int) float64 {
		document, names := newWideDocument(operationCount)
		return testing.AllocsPerRun(1, func() {
			_, err := openapi.Tools(document, &fakeAPI{}, names...)
			require.NoError(t, err)
		})
	}
	assert.Less(t, countAllocations(1000), 11*countAllocations(100))
}

func BenchmarkTools(b *testing.B) {
	for _, operationCount := range []int{250, 1000, 4000} {
		document, names := newWideDocument(operationCount)
		b.Run(fmt.Sprint(operationCount), func(b *testing.B) {
			for b.Loop() {
				_, err := openapi.Tools(document, &fakeAPI{}, names...)
				require.NoError(b, err)
			}
		})
	}
}
