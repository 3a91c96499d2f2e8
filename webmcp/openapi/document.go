package openapi

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
)

// A document is a parsed OpenAPI document. It is not modified after parseDocument, so calls may share it.
//
// References are resolved only as a named operation needs them. A broken or external
// reference therefore fails the operations that use it, and not the whole document.
type document struct {
	root       jsontree.Value
	isSwagger  bool
	components map[string]*jsontree.Value // by $ref, which keeps resolving one in constant time
	operations []*operation
	byName     map[string][]*operation // by operationId and by route
	pathErrors map[string]error        // by path, for a path item whose $ref is not resolvable
}

// An operation is one method of one path. The embedded value is its Operation Object.
type operation struct {
	*jsontree.Value
	doc          *document
	pathItem     *jsontree.Value
	method, path string
	template     string // the path, after the server's base path and without a query or a fragment
	glob         string // template as a pattern for path.Match
}

func (op *operation) route() string { return op.method + " " + op.path }

func (op *operation) isWrite() bool {
	return op.method != http.MethodGet && op.method != http.MethodHead && op.method != http.MethodOptions
}

var (
	methods          = []string{"get", "head", "post", "put", "patch", "delete", "options", "trace"}
	templateVariable = regexp.MustCompile(`\{[^{}]*\}`)
	// serverOrigin matches the scheme and host of a server URL, either of which some documents omit.
	serverOrigin = regexp.MustCompile(`^([^/]*//[^/]*|[^/]*[.:][^/]*)`)
	globEscaper  = strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`)
)

func parseDocument(text []byte) (*document, error) {
	root, err := parseTree(text)
	if err != nil {
		return nil, err
	}
	version := cmp.Or(root.Get("openapi"), root.Get("swagger"), &jsontree.Value{}).Text
	if !strings.HasPrefix(version, "3.") && version != "2.0" && version != "2" {
		return nil, fmt.Errorf(`the document's "openapi" or "swagger" version is %q; expected 3.0, 3.1 or 2.0`, version)
	}
	d := &document{
		root:       root,
		isSwagger:  version[0] == '2',
		components: map[string]*jsontree.Value{},
		byName:     map[string][]*operation{},
		pathErrors: map[string]error{},
	}
	d.indexComponents("#/", d.root.Items)
	d.indexComponents("#/components/", d.root.Get("components").Children())
	paths := d.root.Get("paths").Children()
	for i := range paths {
		d.addOperations(&paths[i])
	}
	return d, nil
}

func (d *document) indexComponents(prefix string, sections []jsontree.Value) {
	escaper := strings.NewReplacer("~", "~0", "/", "~1")
	for _, section := range sections {
		for i := range section.Items {
			d.components[prefix+section.Key+"/"+escaper.Replace(section.Items[i].Key)] = &section.Items[i]
		}
	}
}

func (d *document) addOperations(member *jsontree.Value) {
	pathItem, err := d.dereference(member)
	if err != nil {
		d.pathErrors[member.Key] = err
		return
	}
	for _, method := range methods {
		op := &operation{Value: pathItem.Get(method), doc: d, pathItem: pathItem, method: strings.ToUpper(method), path: member.Key}
		if !op.Is(jsontree.Object) || strings.HasPrefix(op.path, "x-") {
			continue
		}
		withoutQuery := op.path[:strings.IndexAny(op.path+"?", "?#")]
		op.template = op.findBasePath() + "/" + strings.TrimPrefix(withoutQuery, "/")
		op.glob = templateVariable.ReplaceAllString(globEscaper.Replace(op.template), "*")
		d.operations = append(d.operations, op)
		d.byName[op.route()] = append(d.byName[op.route()], op)
		if id := op.Get("operationId").Content(); id != "" && id != op.route() {
			d.byName[id] = append(d.byName[id], op)
		}
	}
}

// findBasePath returns the path of the operation's first server, with no trailing slash.
func (op *operation) findBasePath() string {
	basePath := op.doc.root.Get("basePath").Content()
	for _, owner := range []*jsontree.Value{&op.doc.root, op.pathItem, op.Value} {
		if servers := owner.Get("servers").Children(); len(servers) > 0 {
			url := templateVariable.ReplaceAllStringFunc(servers[0].Get("url").Content(), func(variable string) string {
				return cmp.Or(servers[0].Get("variables").Get(strings.Trim(variable, "{}")).Get("default"), &jsontree.Value{}).Text
			})
			basePath = serverOrigin.ReplaceAllString(url, "")
		}
	}
	return strings.TrimSuffix("/"+strings.Trim(basePath, "/"), "/")
}

func (d *document) findOperation(name string) (*operation, error) {
	method, path, _ := strings.Cut(name, " ")
	matches := d.byName[name]
	if matches == nil {
		matches = d.byName[strings.ToUpper(method)+" "+path]
	}
	switch {
	case len(matches) == 1:
		return matches[0], nil
	case len(matches) > 1:
		return nil, fmt.Errorf("%q and %q both have this operationId; use the method and path", matches[0].route(), matches[1].route())
	case d.pathErrors[path] != nil:
		return nil, d.pathErrors[path]
	case len(d.operations) == 0:
		return nil, errors.New("the document has no operations")
	}
	return nil, fmt.Errorf("not in the document; did you mean %q?", d.findNearestName(name))
}

// findNearestName returns the operation name that shares the largest fraction of its letter pairs with name.
// Unlike an edit distance, that also ranks a name whose words are reordered or abbreviated.
func (d *document) findNearestName(name string) (nearest string) {
	name = diagnostic.Fold(diagnostic.Clip(name, 256))
	bestScore := -1.0
	for _, candidate := range slices.Sorted(maps.Keys(d.byName)) {
		folded, shared := diagnostic.Fold(candidate), 0
		for i := 2; i <= len(name); i++ {
			if strings.Contains(folded, name[i-2:i]) {
				shared++
			}
		}
		if score := float64(shared) / float64(len(name)+len(folded)); score > bestScore {
			nearest, bestScore = candidate, score
		}
	}
	return nearest
}

// resolve returns the target of a $ref.
func (d *document) resolve(ref string) (*jsontree.Value, error) {
	if target := d.components[ref]; target != nil {
		return target, nil
	}
	if !strings.HasPrefix(ref, "#") {
		return nil, fmt.Errorf("$ref %q points to a file or URL, which is never read; bundle the document into one file", ref)
	}
	return schematree.Resolve(&d.root, ref)
}

// dereference follows the references of a path item, a parameter, a request body or a response.
func (d *document) dereference(v *jsontree.Value) (*jsontree.Value, error) {
	const maxChainLength = 32
	for range maxChainLength {
		ref := v.Get("$ref").Content()
		if ref == "" {
			return v, nil
		}
		var err error
		if v, err = d.resolve(ref); err != nil {
			return nil, err
		}
	}
	return nil, fmt.Errorf("$ref %q refers to itself", v.Get("$ref").Content())
}

// listMediaTypes returns the members of the "content" of a request body or a response.
// For Swagger, it derives them from schema and from listKey, which is "consumes" or "produces".
func (op *operation) listMediaTypes(owner *jsontree.Value, listKey string) []jsontree.Value {
	schema := owner.Get("schema")
	if !op.doc.isSwagger || schema == nil {
		return owner.Get("content").Children()
	}
	names := cmp.Or(op.Get(listKey), op.doc.root.Get(listKey)).Children()
	if len(names) == 0 {
		names = []jsontree.Value{jsontree.Str(jsonMediaType)}
	}
	var content []jsontree.Value
	for _, name := range names {
		content = append(content, jsontree.Obj(*schema).As(name.Text))
	}
	return content
}

const (
	jsonMediaType      = "application/json"
	formMediaType      = "application/x-www-form-urlencoded"
	multipartMediaType = "multipart/form-data"
)

// selectMediaType returns the first member of content that matches the earliest of patterns, or nil.
func selectMediaType(content []jsontree.Value, patterns ...*regexp.Regexp) *jsontree.Value {
	for _, pattern := range patterns {
		for i := range content {
			if pattern.MatchString(stripParameters(content[i].Key)) {
				return &content[i]
			}
		}
	}
	return nil
}

// stripParameters turns "Application/JSON; charset=utf-8" into "application/json".
func stripParameters(contentType string) string {
	mediaType, _, _ := strings.Cut(contentType, ";")
	return strings.ToLower(strings.TrimSpace(mediaType))
}

var (
	plainJSONType = regexp.MustCompile(`^application/(merge-patch\+)?json$`)
	anyJSONType   = regexp.MustCompile(`[/+]json$|^((\*|application)/\*)?$`) // a few documents have an empty media type
	formType      = regexp.MustCompile("^" + formMediaType + "$")
	multipartType = regexp.MustCompile("^" + multipartMediaType + "$")
	// textType matches the text formats that an agent can read or write as a string.
	textType = regexp.MustCompile(`^text/(plain|csv|(x-)?markdown|calendar|tab-separated-values)$|[/+](xml|(x-)?yaml|x-ndjson)$`)
)
