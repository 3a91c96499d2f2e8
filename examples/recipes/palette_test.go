//go:build e2e && !js

package recipes

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e"
	"github.com/webmcpgo/webmcp-go/wasm_exec"
)

func TestMain(m *testing.M) { e2e.Main(m) }

// openPalette serves the palette with those scripts beside it.
func openPalette(t *testing.T, scripts ...string) *e2e.Page {
	files := e2e.Files(e2e.Build(t, "./palette"))
	for _, script := range scripts {
		text, err := os.ReadFile(script)
		require.NoError(t, err)
		files[filepath.Base(script)] = &fstest.MapFile{Data: text}
	}
	return e2e.NewPage(t).Open(e2e.Serve(t, wasm_exec.Handler{FS: files}))
}

func TestTheUserAndTheAgentShareOnePalette(t *testing.T) {
	t.Parallel()
	p := openPalette(t)
	assert.JSONEq(t, `{"result":["#ff8800"]}`, p.JS(`run("add_color", '{"color":"#ff8800"}')`))
	p.JS(`Object.assign(document.querySelector("input"), {value: "#112233"}).dispatchEvent(new Event("change"))`)
	assert.JSONEq(t, `{"result":["#ff8800","#112233","#000000"]}`, p.JS(`run("add_color", '{"color":"#000000"}')`))
	assert.Equal(t, "#ff8800#112233#000000", p.JS(`document.querySelector("ul").textContent`))
	assert.Empty(t, p.Console(), "a stale tools.json is reported there")
}

func TestTheUserGetsALinkToAFileOrAnImage(t *testing.T) {
	t.Parallel()
	p := openPalette(t)
	p.JS(`run("add_color", '{"color":"#ff8800"}')`)
	p.JS(`run("add_color", '{"color":"#112233"}')`)

	p.JS(`run("export_palette", '{"format":"svg"}')`)
	p.Until(`document.querySelector("#download img").naturalWidth === 80`)
	imageURL := p.JS(`download.href`)

	p.JS(`run("export_palette", '{"format":"txt"}')`)
	assert.Equal(t, "Save palette.txt", p.JS(`download.innerHTML`))
	assert.Equal(t, "palette.txt", p.JS(`download.download`))
	assert.Equal(t, "#ff8800\n#112233", p.JS(`fetch(download.href).then((file) => file.text())`))
	assert.Equal(t, "released", p.JS(`fetch(%s).catch(() => "released")`, imageURL))
}
