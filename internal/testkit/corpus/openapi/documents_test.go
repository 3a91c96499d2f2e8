//go:build corpus && !js

package openapi_test

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/getkin/kin-openapi/openapi2"
	"github.com/getkin/kin-openapi/openapi2conv"
	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"github.com/webmcpgo/webmcp-go/internal/call/handler"
	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/openapi"
)

// TestPublicDocuments takes the paths of documents as its arguments; see the make target test-openapi.
// An operation works if it becomes a tool with valid schemas, and kin-openapi accepts the request of each generated call.
func TestPublicDocuments(t *testing.T) {
	require.NotEmpty(t, flag.Args())
	for _, path := range flag.Args() {
		t.Run(filepath.Base(filepath.Dir(path))+"/"+filepath.Base(path), func(t *testing.T) { checkDocument(t, path) })
	}
}

// loadWithOracle loads a document with kin-openapi, as OpenAPI 3.
func loadWithOracle(t *testing.T, text []byte) *openapi3.T {
	var version struct{ Swagger any }
	require.NoError(t, yaml.Unmarshal(text, &version))
	var spec *openapi3.T
	var err error
	if version.Swagger == nil {
		spec, err = openapi3.NewLoader().LoadFromData(text)
	} else {
		var swagger openapi2.T
		require.NoError(t, yaml.Unmarshal(text, &swagger))
		spec, err = openapi2conv.ToV3(&swagger)
	}
	require.NoError(t, err, "kin-openapi cannot load the document")
	return spec
}

var failedOperation = regexp.MustCompile(`^openapi: operation ("(?:[^"\\]|\\.)*"): (.+)`)

func checkDocument(t *testing.T, path string) {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	api := &validatingAPI{spec: loadWithOracle(t, text)}
	var routes []string
	for path, item := range api.spec.Paths.Map() {
		for method := range item.Operations() {
			routes = append(routes, method+" "+path)
		}
	}
	slices.Sort(routes)
	total := len(routes)
	if total == 0 {
		t.Skip("the document has no operations")
	}

	failures := map[string]string{}
	start := time.Now()
	tools, err := openapi.Tools(text, api, routes...)
	loadTime := time.Since(start)
	if err != nil {
		for _, line := range strings.Split(err.Error(), "\n") {
			match := failedOperation.FindStringSubmatch(line)
			require.NotNil(t, match, "each failure names its operation and its cause: %s", line)
			route, _ := strconv.Unquote(match[1])
			failures[route] = match[2]
		}
		routes = slices.DeleteFunc(routes, func(route string) bool { return failures[route] != "" })
		tools, err = openapi.Tools(text, api, routes...)
	}
	require.NoError(t, err)
	_, err = webmcp.Manifest(tools...)
	require.NoError(t, err)

	for i, tool := range tools {
		api.method, api.path, _ = strings.Cut(routes[i], " ")
		if err := checkTool(t, tool, api); err != nil {
			failures[routes[i]] = err.Error()
		}
	}
	for _, route := range slices.Sorted(maps.Keys(failures)) {
		t.Logf("%s: %s", route, diagnostic.Clip(strings.Join(strings.Fields(failures[route]), " "), 400))
	}
	t.Logf("RESULT %d of %d operations work; %d requests, %d rejected by kin-openapi, %d beyond it; loaded in %v",
		total-len(failures), total, api.requestCount, api.rejectedCount, api.undecidedCount, loadTime.Round(time.Millisecond))
	assert.GreaterOrEqual(t, 10*(total-len(failures)), 9*total, "at least 90%% of the operations work")
	assert.Zero(t, api.rejectedCount, "kin-openapi accepts each request")
}

func compileSchema(text []byte) (*jsonschema.Schema, error) {
	schema, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	compiler := jsonschema.NewCompiler()
	compiler.UseRegexpEngine(func(source string) (jsonschema.Regexp, error) {
		if pattern, err := regexp.Compile(source); err == nil {
			return pattern, nil
		}
		return regexp.Compile("") // ECMAScript syntax that Go lacks
	})
	if err := cmp.Or(err, compiler.AddResource("urn:schema", schema)); err != nil {
		return nil, err
	}
	return compiler.Compile("urn:schema")
}

// checkTool calls a tool with no optional arguments, with about half of them, and with all of them.
func checkTool(t *testing.T, tool webmcp.Tool, api *validatingAPI) error {
	h := handler.Of(tool.Handler)
	schema, err := compileSchema(h.InputSchema)
	_, outputErr := compileSchema(h.OutputSchema)
	if !assert.NoError(t, cmp.Or(err, outputErr), "the schemas of %s", tool.Name) {
		return errors.New("a schema is invalid")
	}
	g := &generator{Rand: rand.New(rand.NewPCG(2027, 25))}
	require.NoError(t, json.Unmarshal(h.InputSchema, &g.root))
	requestsBefore := api.requestCount
	var lastErr error
	for _, g.optionalRate = range []float64{0, 0.5, 1} {
		for range 20 {
			arguments := g.generate(g.root, 0)
			if lastErr = schema.Validate(arguments); lastErr != nil {
				continue
			}
			text, err := json.Marshal(arguments)
			require.NoError(t, err)
			countBefore := api.requestCount
			_, lastErr = tool.Call(context.Background(), json.RawMessage(text))
			if api.requestCount == countBefore {
				continue // such as a slash in a path parameter
			}
			if err := cmp.Or(api.rejection, lastErr); err != nil {
				return fmt.Errorf("%w, for %s", err, text)
			}
			break
		}
	}
	if api.requestCount == requestsBefore {
		return fmt.Errorf("no generated arguments were accepted: %w", lastErr)
	}
	return nil
}

// A validatingAPI checks each request against one operation of its document.
type validatingAPI struct {
	spec         *openapi3.T
	method, path string
	rejection    error // of the last request

	requestCount, rejectedCount, undecidedCount int
}

// oracleLimits matches the errors of kin-openapi that are about its own limits, and not about a request.
var oracleLimits = regexp.MustCompile(`unsupported schema of request body|invalid serialization method`)

// isBeyondOracle reports whether an operation has a value that kin-openapi decodes wrongly:
// a query parameter that is a string or a list, or a form field in deepObject style that is not an object.
func isBeyondOracle(operation *openapi3.Operation) bool {
	if body := operation.RequestBody; body != nil {
		for _, media := range body.Value.Content {
			for name, encoding := range media.Encoding {
				if field := media.Schema.Value.Properties[name]; encoding.Style == "deepObject" && field != nil && !field.Value.Type.Is("object") {
					return true
				}
			}
		}
	}
	return slices.ContainsFunc(operation.Parameters, func(p *openapi3.ParameterRef) bool {
		return p.Value.In == "query" && p.Value.Schema != nil && len(p.Value.Schema.Value.OneOf) > 1
	})
}

func (api *validatingAPI) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	api.requestCount++
	api.rejection = api.validate(r)
	switch {
	case api.rejection == nil:
	case oracleLimits.MatchString(api.rejection.Error()) || isBeyondOracle(api.spec.Paths.Value(api.path).GetOperation(api.method)):
		api.undecidedCount++
		api.rejection = nil
	default:
		api.rejectedCount++
	}
	w.WriteHeader(http.StatusNoContent)
}

func (api *validatingAPI) validate(r *http.Request) error {
	variable := regexp.MustCompile(`\{[^{}]*\}`)
	template := api.path[:strings.IndexAny(api.path+"?", "?#")]
	pattern := strings.ReplaceAll(regexp.QuoteMeta(variable.ReplaceAllString(template, "\x00")), "\x00", "([^/]+)")
	match := regexp.MustCompile(pattern + "$").FindStringSubmatch(r.URL.Path)
	if match == nil {
		return fmt.Errorf("%s does not match the path", r.URL)
	}
	pathParameters := map[string]string{}
	for i, name := range variable.FindAllString(template, -1) {
		pathParameters[strings.Trim(name, "{}")] = match[i+1]
	}
	// Header and cookie parameters come from the visitor's request, so they are not checked.
	withoutHeaders := func(parameters openapi3.Parameters) openapi3.Parameters {
		return slices.DeleteFunc(slices.Clone(parameters), func(p *openapi3.ParameterRef) bool {
			return p.Value.In == "header" || p.Value.In == "cookie"
		})
	}
	item := *api.spec.Paths.Value(api.path)
	operation := *item.GetOperation(api.method)
	item.Parameters, operation.Parameters = withoutHeaders(item.Parameters), withoutHeaders(operation.Parameters)
	return openapi3filter.ValidateRequest(r.Context(), &openapi3filter.RequestValidationInput{
		Request:    r,
		PathParams: pathParameters,
		Route:      &routers.Route{Spec: api.spec, Path: api.path, PathItem: &item, Method: api.method, Operation: &operation},
		Options:    &openapi3filter.Options{AuthenticationFunc: openapi3filter.NoopAuthenticationFunc, SkipSettingDefaults: true},
	})
}
