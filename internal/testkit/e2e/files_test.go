//go:build e2e && !js

package e2e_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e/app/tools"
	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e/dialogsuite"
)

func TestThePagePassesAndReceivesBlobs(t *testing.T) {
	t.Parallel()
	const describe = `globalThis.describe = ({files}) =>
		Promise.all(files.map(async (file) => [file.name, file.type, [...await file.bytes()]]))`
	for name, tag := range map[string]string{"page": loaderTag, "worker": workerTag, "server": scriptTag("")} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newShop(t, tag)
			s.header.Set("Content-Security-Policy", workerPolicy)
			s.deployTools(tool("reverse", tools.Reverse))
			p := dialogsuite.At(t, s.open(`appOptions = {start: "page API"}`, describe, recordResults, defineRejection))
			p.Until(`(await names()).length`)
			assert.JSONEq(t, `[["é,;.bin","image/png",[255,0,1]],["","",[]]]`, p.JS(`webmcpGo.callTool("reverse", {
				files: [new File([Uint8Array.of(1, 0, 255)], "é,;.bin", {type: "image/png"}), new Blob()],
			}).then(describe)`))

			assert.JSONEq(t, `{"files":[{"name":"a.txt","type":"text/plain","size":2}]}`,
				p.JS(`run("reverse", '{"files":["data:text/plain;name=a.txt,ab"]}')`), "an agent gets no bytes")
			assert.JSONEq(t, `[["a.txt","text/plain",[98,97]]]`, p.JS(`describe(results.at(-1).result)`))

			const tooLarge = `new Blob(Array(513).fill(new Blob([new Uint8Array(1 << 20)])))`
			assert.Equal(t, `[true,"invalid_input","not_run"]`, p.JS(`rejection(webmcpGo.callTool("reverse", {files: [`+tooLarge+`]}))`))

			p.JS(`void (globalThis.both = ["a", "b"].map((text) => webmcpGo.callTool("reverse", {files: [new Blob([text])], ask: true})))`)
			for count := 1; count <= 2; count++ {
				p.Until(`$()`)
				p.ClickOn("-approve", dialogsuite.Late, 1)
				p.Until(`results.length === 3 + %s`, count)
			}
			assert.Equal(t, `["a","b"]`, p.JS(`Promise.all(both.map(async (result) => (await result).files[0].text()))`),
				"calls with other files are no duplicates")
		})
	}
}

func TestALargeBlobCostsGoLittleMoreThanItsSize(t *testing.T) {
	t.Parallel()
	p := openPageAPI(newSite(t, workerTag))
	const size = 100_000_000
	measure := func(megabytes int) (result []int) {
		const call = `webmcpGo.callTool("measure", {File: new Blob([...Array(%s).fill(new Blob([new Uint8Array(1e6)])), "z"])})
			.then(({result}) => result)`
		require.NoError(t, json.Unmarshal([]byte(p.JS(call, megabytes)), &result))
		return result
	}
	before := measure(0)[2]
	for range 2 {
		result := measure(size / 1_000_000)
		assert.Equal(t, []int{size + 1, 'z'}, result[:2])
		t.Log("growth:", result[2]-before)
		assert.Less(t, result[2]-before, size*5/2)
	}
}
