package webmcp_test

import (
	"bytes"
	"context"
	"encoding/json"
	"encoding/json/jsontext"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/call/caller"
	"github.com/webmcpgo/webmcp-go/internal/call/handler"
	"github.com/webmcpgo/webmcp-go/internal/json/attachment"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/webmcptest"
)

func ExampleFile() {
	type input struct {
		Table webmcp.File `json:"table"`
	}
	convert := func(_ context.Context, in input) (webmcp.File, error) {
		data := bytes.ReplaceAll(in.Table.Data, []byte(","), []byte("\t"))
		return webmcp.File{Name: "table.tsv", MediaType: "text/tab-separated-values", Data: data}, nil
	}
	tool := webmcp.Tool{Name: "convert_table", Description: "Convert CSV to TSV.", Handler: webmcp.Func(convert)}

	result, _ := tool.Call(context.Background(), []byte(`{"table":"data:text/csv;name=a.csv;base64,YSxi"}`))
	fmt.Println(string(result))
	// Output: {"name":"table.tsv","type":"text/tab-separated-values","size":3}
}

func TestAnAgentPassesADataURL(t *testing.T) {
	for url, expected := range map[string]webmcp.File{
		`data:text/csv;name=a%20b.csv;base64,YSxi`:   {Name: "a b.csv", MediaType: "text/csv", Data: []byte("a,b")},
		`data:text/plain;charset=utf-8,100% a%0Ab,#`: {MediaType: "text/plain;charset=utf-8", Data: []byte("100% a\nb,#")},
		`DATA:;filename=\"x\";BASE64,YQ`:             {Name: "x", Data: []byte("a")},
		`data:image/png;base64,YW\nI%3D`:             {MediaType: "image/png", Data: []byte("ab")},
		`data:,`:                                     {Data: []byte{}},
	} {
		assert.Equal(t, expected, decodeArguments[of[webmcp.File]](t, `{"v":"`+url+`"}`).V, url)
	}
	for value, expected := range map[string]string{
		`"https://example.com/a,b.csv"`:   "v: must be a data URL",
		`"YSxi"`:                          "v: must be a data URL",
		`"data:;base64,a!"`:               "v: must have standard base64",
		`"data:;attachment=0,"`:           "v: refers to a file that the call does not have",
		`{"name":"a","type":"","size":1}`: "v: must be a string",
	} {
		assert.Contains(t, requireFailure(t, echo[of[webmcp.File]](), `{"v":`+value+`}`, webmcp.CodeInvalidInput), expected)
	}
}

type fileTree struct {
	Cover    *webmcp.File           `json:"cover"`
	Pages    []webmcp.File          `json:"pages,omitempty"`
	Named    map[string]webmcp.File `json:"named,omitempty"`
	Anything any                    `json:"anything,omitempty"`
	Note     string                 `json:"note,omitempty"`
}

func callWithFiles(t *testing.T, tool webmcp.Tool, arguments string, inputs ...attachment.File) (string, []attachment.Output, error) {
	files := &attachment.Set{Inputs: inputs}
	result, err := tool.Call(caller.With(t.Context(), caller.Caller{Files: files}), []byte(arguments))
	return string(result), files.Locate(result), err
}

func TestATransportSuppliesAndCollectsTheBytesWithoutACopy(t *testing.T) {
	first, second := attachment.File{Name: "a", Data: make([]byte, 64<<20)}, attachment.File{MediaType: "image/png", Data: []byte("b")}
	tool := echo[fileTree]()
	tool.Middleware = []webmcp.Middleware{func(ctx context.Context, req webmcp.Request, next webmcp.Next) (jsontext.Value, error) {
		_, _ = next(ctx, req) // a retry decodes the arguments again
		return next(ctx, req)
	}}
	result, outputs, err := callWithFiles(t, tool, fmt.Sprintf(`{"cover":%q,"pages":["data:,c","data:,d"],"named":{"k":%q}}`,
		attachment.Reference(0), attachment.Reference(1)), first, second)
	require.NoError(t, err)
	assert.Equal(t, `{"cover":{"name":"a","type":"","size":67108864},"pages":[{"name":"","type":"","size":1},{"name":"","type":"","size":1}],`+
		`"named":{"k":{"name":"","type":"image/png","size":1}}}`, result)
	assert.NoError(t, handler.Of(tool.Handler).CheckResult([]byte(result)))
	require.Len(t, outputs, 4)
	assert.Same(t, &first.Data[0], &outputs[0].Data[0])
	assert.Equal(t, []attachment.Output{
		{File: attachment.File{Data: []byte("c")}, Path: []string{"pages", "0"}},
		{File: attachment.File{Data: []byte("d")}, Path: []string{"pages", "1"}},
		{File: second, Path: []string{"named", "k"}},
	}, outputs[1:])

	_, _, err = callWithFiles(t, tool, fmt.Sprintf(`{"note":%q}`, attachment.Reference(0)), second)
	assert.ErrorContains(t, err, "a parameter that is not a webmcp.File")
}

func TestARawHandlerReceivesAnAttachedFileAsADataURL(t *testing.T) {
	relay := func(_ context.Context, in jsontext.Value) (jsontext.Value, error) { return in, nil }
	tool := toolOf("relay", webmcp.RawFunc([]byte(`{"type":"object"}`), nil, relay))
	result, _, err := callWithFiles(t, tool, fmt.Sprintf(`{"v":[%q]}`, attachment.Reference(0)), attachment.File{Name: "a", Data: []byte("b")})
	require.NoError(t, err)
	assert.Equal(t, `{"v":["data:;name=a;base64,Yg=="]}`, result)
}

func TestAFileThatIsRemovedFromTheResultIsNotCollected(t *testing.T) {
	out := fileTree{
		Cover:    &webmcp.File{Name: "private"},
		Pages:    []webmcp.File{{Data: []byte("a")}, {Data: []byte("b")}},
		Anything: webmcp.File{Name: "x"},
	}
	_, outputs, err := callWithFiles(t, returning("out", out, webmcp.WithOutput("cover", nil)), `{}`)
	require.NoError(t, err)
	assert.Len(t, outputs, 3)

	redacted := returning("out", out)
	redacted.Middleware = []webmcp.Middleware{func(ctx context.Context, req webmcp.Request, next webmcp.Next) (jsontext.Value, error) {
		_, err := next(ctx, req)
		return []byte(`{"pages":[{"name":"","type":"","size":1}],"anything":[{"size":0,"name":"x","type":""}]}`), err
	}}
	_, outputs, err = callWithFiles(t, redacted, `{}`)
	require.NoError(t, err)
	assert.Equal(t, []attachment.Output{{File: attachment.File{Name: "x"}, Path: []string{"anything", "0"}}}, outputs)
}

type marshaledFile struct{ File webmcp.File }

func (f marshaledFile) MarshalJSON() ([]byte, error) { return json.Marshal(f.File) }

func TestAFilesDataNeverReachesAnAgent(t *testing.T) {
	assertDefinitionError(t, returning("out", struct{ webmcp.File }{}), "give the field a name")
	assertDefinitionError(t, returning("out", marshaledFile{}), "would send a webmcp.File as base64")
	assertDefinitionError(t, newInputTool[webmcp.File](), "is not a JSON object")
}

func TestATestReceivesTheFileThatItSent(t *testing.T) {
	file := webmcp.File{Name: `a;b, "ü".svg`, MediaType: "image/svg+xml; charset=utf-8", Data: []byte{0, 255}}
	sent := fileTree{Cover: &file, Pages: []webmcp.File{file}}
	received, err := webmcptest.Call[fileTree](t, echo[fileTree](), sent)
	require.NoError(t, err)
	assert.Equal(t, sent, received)
	whole, err := webmcptest.Call[webmcp.File](t, returning("out", file), nil)
	require.NoError(t, err)
	assert.Equal(t, file, whole)
}

func TestAFileIsRecognisedByItsPublishedSchema(t *testing.T) {
	type described struct {
		V webmcp.File `json:"v" jsonschema_description:"The workbook."`
	}
	type lookalike struct {
		Name string `json:"name"`
		Type string `json:"type"`
		Size uint   `json:"size"`
	}
	for text, expected := range map[string]bool{
		getInputProperty(t, echo[described]()): true, getOutputProperty(t, echo[described]()): true,
		getOutputProperty(t, echo[of[lookalike]]()): false,
	} {
		schema, err := jsontree.Parse([]byte(text), jsontree.DocumentDepth)
		require.NoError(t, err)
		assert.Equal(t, expected, attachment.IsFileSchema(&schema), text)
	}
}
