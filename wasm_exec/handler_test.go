package wasm_exec_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	brrr "github.com/molecule-man/go-brrr"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/wasm_exec"
)

const module = "app.0123456789ab.wasm"

// addWithVariants adds a file to a site as a build would.
func addWithVariants(site fstest.MapFS, name, content string) fstest.MapFS {
	var zipped bytes.Buffer
	z := gzip.NewWriter(&zipped)
	_, _ = io.WriteString(z, content)
	_ = z.Close()
	compressed, _ := brrr.Compress([]byte(content), 1)
	site[name] = &fstest.MapFile{Data: []byte(content)}
	site[name+".gz"] = &fstest.MapFile{Data: zipped.Bytes()}
	site[name+".br"] = &fstest.MapFile{Data: compressed}
	return site
}

func newSampleSite() fstest.MapFS {
	site := addWithVariants(fstest.MapFS{}, module, module)
	for _, name := range []string{"index.html", "webmcp.js", "logo.0123456789ab.png", "docs/a.css", ".env", ".well-known/a.txt"} {
		site[name] = &fstest.MapFile{Data: []byte(name)}
	}
	return site
}

func copyToDisk(t *testing.T, site fs.FS) string {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, site))
	return dir
}

// getFrom sends a GET to a handler that serves the site under /shop.
func getFrom(site fs.FS, target string, header ...string) *httptest.ResponseRecorder {
	r := httptest.NewRequest("GET", target, nil)
	for _, line := range header {
		name, value, _ := strings.Cut(line, ": ")
		r.Header.Add(name, value)
	}
	w := httptest.NewRecorder()
	http.StripPrefix("/shop", wasm_exec.Handler{FS: site, OriginTrial: "token"}).ServeHTTP(w, r)
	return w
}

func get(target string, header ...string) *httptest.ResponseRecorder {
	return getFrom(newSampleSite(), target, header...)
}

func TestHandlerPicksAnEncoding(t *testing.T) {
	t.Parallel()
	suffixes := map[string]string{"br": ".br", "gzip": ".gz"}
	for accepted, expected := range map[string]string{
		"gzip, deflate, br":  "br",
		"gzip":               "gzip",
		"br;q=0, GZIP;q=0.5": "gzip",
		"*":                  "br",
		"br;q=0,*":           "gzip",
		"identity":           "",
		"":                   "",
	} {
		w := get("/shop/"+module, "Accept-Encoding: "+accepted)
		assert.Equal(t, expected, w.Header().Get("Content-Encoding"), accepted)
		assert.Equal(t, newSampleSite()[module+suffixes[expected]].Data, w.Body.Bytes(), accepted)
		assert.Equal(t, fmt.Sprint(w.Body.Len()), w.Header().Get("Content-Length"), accepted)
		assert.Equal(t, "application/wasm", w.Header().Get("Content-Type"))
		assert.Equal(t, "Accept-Encoding, Available-Dictionary", w.Header().Get("Vary"))
	}
}

func TestHandlerMarksOnlyHashedFilesImmutable(t *testing.T) {
	t.Parallel()
	assert.Contains(t, get("/shop/"+module).Header().Get("Cache-Control"), "immutable")
	for _, name := range []string{"", "webmcp.js", "logo.0123456789ab.png"} {
		w := get("/shop/" + name)
		assert.Equal(t, "no-cache", w.Header().Get("Cache-Control"), name)
		assert.Equal(t, name == "", w.Header().Get("Origin-Trial") == "token", name)
		assert.Equal(t, http.StatusNotModified, get("/shop/"+name, "If-None-Match: "+w.Header().Get("ETag")).Code, name)
	}
	assert.Equal(t, "no-store", get("/shop/app.ffffffffffff.wasm").Header().Get("Cache-Control"))
}

func TestHandlerPaths(t *testing.T) {
	t.Parallel()
	for target, status := range map[string]int{
		"/shop/":                  200,
		"/shop/.well-known/a.txt": 200,
		"/shop/docs/":             404,
		"/shop/.env":              404,
		"/shop/docs/../.env":      404,
	} {
		assert.Equal(t, status, get(target).Code, target)
	}
	assert.Equal(t, "./shop/?a=1", get("/shop?a=1").Header().Get("Location"))
}

func TestHandlerNeverServesAnOutdatedVariant(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"index.html", "webmcp.js", module} {
		for _, padding := range []string{"", strings.Repeat(" ", 1<<18)} {
			built := padding + `data-tools="on!"`
			for _, edited := range []string{padding + `data-tools="off"`, built + "more", built[:len(built)-1]} {
				site := addWithVariants(fstest.MapFS{}, name, built)
				dir := copyToDisk(t, site)
				path := filepath.Join(dir, name)
				require.NoError(t, os.Chtimes(path, time.Time{}, time.Now().Add(-time.Hour)))
				request := func(site fs.FS) *httptest.ResponseRecorder {
					return getFrom(site, "/shop/"+name, "Accept-Encoding: br, gzip")
				}
				require.Equal(t, "br", request(site).Header().Get("Content-Encoding"))
				require.Equal(t, "br", request(os.DirFS(dir)).Header().Get("Content-Encoding"))

				site[name].Data = []byte(edited)
				require.NoError(t, os.WriteFile(path, []byte(edited), 0o600))
				assert.True(t, request(site).Body.String() == edited, "%s in memory, %d bytes", name, len(edited))
				assert.True(t, request(os.DirFS(dir)).Body.String() == edited, "%s on disk, %d bytes", name, len(edited))
			}
		}
	}
}

func TestHandlerSkipsACorruptVariant(t *testing.T) {
	t.Parallel()
	site := newSampleSite()
	variant := site[module+".br"]
	variant.Data = variant.Data[:len(variant.Data)-1]
	w := getFrom(site, "/shop/"+module, "Accept-Encoding: br, gzip")
	assert.Equal(t, "gzip", w.Header().Get("Content-Encoding"))
}

// Images built for reproducibility give every file the same time.
func TestHandlerDistinguishesFilesOfOneSizeAndAFixedTime(t *testing.T) {
	t.Parallel()
	for _, size := range []int{1, 1 << 20} {
		var tags []string
		for _, letter := range []string{"a", "b"} {
			dir := copyToDisk(t, fstest.MapFS{"data.bin": {Data: bytes.Repeat([]byte(letter), size)}})
			require.NoError(t, os.Chtimes(filepath.Join(dir, "data.bin"), time.Time{}, time.Unix(1, 0)))
			tags = append(tags, getFrom(os.DirFS(dir), "/shop/data.bin").Header().Get("ETag"))
		}
		assert.NotEqual(t, tags[0], tags[1], size)
	}
}

// A countingFS counts the bytes that are read from it.
type countingFS struct {
	files fs.FS
	read  *atomic.Int64
}

type countingFile struct {
	fs.File
	io.Seeker
	read *atomic.Int64
}

func (c countingFS) Open(name string) (fs.File, error) {
	f, err := c.files.Open(name)
	if err != nil {
		return nil, err
	}
	seeker, _ := f.(io.Seeker)
	return countingFile{f, seeker, c.read}, nil
}

func (c countingFile) Read(p []byte) (int, error) {
	n, err := c.File.Read(p)
	c.read.Add(int64(n))
	return n, err
}

func TestHandlerReadsOnlyTheRangeThatItSends(t *testing.T) {
	t.Parallel()
	site := addWithVariants(fstest.MapFS{}, "big.json", strings.Repeat("0123456789", 1<<17))
	for where, files := range map[string]fs.FS{"in memory": site, "on disk": os.DirFS(copyToDisk(t, site))} {
		counted := countingFS{files, new(atomic.Int64)}
		var requests sync.WaitGroup
		for range 10 {
			requests.Go(func() {
				w := getFrom(counted, "/shop/big.json", "Range: bytes=500003-500004", "Accept-Encoding: br")
				assert.Equal(t, http.StatusPartialContent, w.Code, where)
				assert.Equal(t, "34", w.Body.String(), where)
			})
		}
		requests.Wait()
		assert.EqualValues(t, 20, counted.read.Load(), where)
	}
}

func TestHandlerRevalidatesALargeFileWithoutReadingIt(t *testing.T) {
	for _, modified := range []time.Time{time.Now(), time.Unix(1, 0)} {
		dir := copyToDisk(t, addWithVariants(fstest.MapFS{}, "big.json", strings.Repeat("0123456789", 1<<17)))
		require.NoError(t, os.Chtimes(filepath.Join(dir, "big.json"), time.Time{}, modified))
		counted := countingFS{os.DirFS(dir), new(atomic.Int64)}
		for _, accept := range []string{"Accept-Encoding: identity", "Accept-Encoding: gzip"} {
			tag := getFrom(counted, "/shop/big.json", accept).Header().Get("ETag")
			counted.read.Store(0)
			assert.Equal(t, http.StatusNotModified, getFrom(counted, "/shop/big.json", accept, "If-None-Match: "+tag).Code)
			assert.Less(t, counted.read.Load(), int64(300_000), accept)
		}
	}
}

func TestHandlerResumesAnEncodedDownload(t *testing.T) {
	t.Parallel()
	site := addWithVariants(fstest.MapFS{}, module, strings.Repeat("0123456789", 1<<16))
	whole := getFrom(site, "/shop/"+module, "Accept-Encoding: br")
	rest := getFrom(site, "/shop/"+module, "Accept-Encoding: br", "Range: bytes=5-", "If-Range: "+whole.Header().Get("ETag"))
	assert.Equal(t, http.StatusPartialContent, rest.Code)
	assert.Equal(t, "br", rest.Header().Get("Content-Encoding"))
	assert.Equal(t, whole.Body.Bytes()[5:], rest.Body.Bytes())
}

func TestHandlerSendsErrorResponsesUnencoded(t *testing.T) {
	t.Parallel()
	server := httptest.NewServer(wasm_exec.Handler{FS: newSampleSite()})
	defer server.Close()
	for line, status := range map[string]int{`If-Match: "other"`: 412, "Range: bytes=9999-": 416} {
		r, err := http.NewRequest("GET", server.URL+"/"+module, nil)
		require.NoError(t, err)
		name, value, _ := strings.Cut(line, ": ")
		r.Header.Set(name, value)
		r.Header.Set("Accept-Encoding", "br")
		response, err := server.Client().Do(r)
		require.NoError(t, err)
		_, err = io.ReadAll(response.Body)
		assert.NoError(t, err, line)
		assert.NoError(t, response.Body.Close())
		assert.Equal(t, status, response.StatusCode)
		assert.Empty(t, response.Header.Get("Content-Encoding"), line)
		assert.Empty(t, response.Header.Get("Cache-Control"), "an error must not be immutable")
	}
}

func TestHandlerSendsMultipartResponsesUnencoded(t *testing.T) {
	t.Parallel()
	w := get("/shop/"+module, "Accept-Encoding: br", "Range: bytes=0-2,4-7")
	assert.Empty(t, w.Header().Get("Content-Encoding"))
	assert.Contains(t, w.Body.String(), "\r\n0123\r\n")
}

func TestHandlerServesFilesThatCannotSeek(t *testing.T) {
	t.Parallel()
	var archive bytes.Buffer
	z := zip.NewWriter(&archive)
	require.NoError(t, z.AddFS(newSampleSite()))
	require.NoError(t, z.Close())
	site, err := zip.NewReader(bytes.NewReader(archive.Bytes()), int64(archive.Len()))
	require.NoError(t, err)
	assert.Equal(t, "index.html", getFrom(site, "/shop/").Body.String())
	assert.Equal(t, "0123", getFrom(site, "/shop/"+module, "Range: bytes=4-7").Body.String())
	assert.Equal(t, newSampleSite()[module+".br"].Data, getFrom(site, "/shop/"+module, "Accept-Encoding: br").Body.Bytes())
}

func ExampleHandler() {
	site := fstest.MapFS{"webmcp.js": {}} // on a server: os.DirFS("dist"), or an embed.FS through fs.Sub
	handler := wasm_exec.Handler{FS: site, OriginTrial: "the site's token"}

	response := httptest.NewRecorder()
	handler.ServeHTTP(response, httptest.NewRequest("GET", "/webmcp.js", nil))
	fmt.Println(response.Header().Get("Content-Type"))
	// Output: text/javascript; charset=utf-8
}

func ExampleLoader() {
	script, err := wasm_exec.Loader("main.wasm", "wasm_exec.js", []byte(`{"tools":[{"name":"greet","description":"Greet a person."}]}`))
	fmt.Println(strings.Contains(string(script), "greet"), err)
	// Output: true <nil>
}
