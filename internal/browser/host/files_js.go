package host

import (
	"context"
	"errors"
	"runtime"
	"syscall/js"

	"github.com/webmcpgo/webmcp-go/internal/browser/jsbridge"
	"github.com/webmcpgo/webmcp-go/internal/browser/registry"
	"github.com/webmcpgo/webmcp-go/internal/json/attachment"
	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
)

const (
	// maxFileBytes limits the Blobs of one call. A module has at most 4 GiB, and its memory never shrinks.
	maxFileBytes = 512 << 20
	// chunkBytes bounds both JavaScript's temporary copy and the length of each task.
	chunkBytes = 4 << 20
)

// ReadFiles copies the Blobs that the page passed with from into Go's memory.
func ReadFiles(ctx context.Context, from registry.Call) ([]attachment.File, error) {
	blobs := get(getPageCall(from), "blobs")
	if blobs.IsUndefined() {
		return nil, nil
	}
	totalBytes := 0
	for i := range blobs.Length() {
		totalBytes += blobs.Index(i).Get("size").Int()
	}
	if totalBytes > maxFileBytes {
		return nil, errors.New("the files exceed the limit of 512 MiB for one call")
	}
	if totalBytes > chunkBytes {
		runtime.GC() // so that these files reuse the memory of earlier ones
	}
	files := make([]attachment.File, blobs.Length())
	for i := range files {
		blob := blobs.Index(i)
		name := jsbridge.Text(blob.Get("name"))
		data, err := readBlob(ctx, blob)
		if err != nil {
			return nil, diagnostic.Wrap("cannot read the file "+diagnostic.Quote(name)+": ", err)
		}
		files[i] = attachment.File{Name: name, MediaType: blob.Get("type").String(), Data: data}
	}
	return files, nil
}

func readBlob(ctx context.Context, blob js.Value) ([]byte, error) {
	data := make([]byte, blob.Get("size").Int())
	for offset := 0; offset < len(data); offset += chunkBytes {
		buffer, err := jsbridge.Await(ctx, func(js.Value) js.Value {
			return blob.Call("slice", offset, offset+chunkBytes).Call("arrayBuffer")
		})
		if err != nil {
			return nil, err
		}
		js.CopyBytesToGo(data[offset:], window.Get("Uint8Array").New(buffer))
		buffer.Call("transfer", 0) // frees it now; Go's reference lasts until a collection
	}
	return data, nil
}

// AttachFiles passes the files of from's result to the page. Call it before from settles.
func AttachFiles(from registry.Call, files []attachment.Output) {
	pageCall := getPageCall(from)
	if pageCall.IsUndefined() {
		return
	}
	for _, file := range files {
		path := make([]any, len(file.Path))
		for i, key := range file.Path {
			path[i] = key
		}
		bytes := window.Get("Uint8Array").New(len(file.Data))
		js.CopyBytesToJS(bytes, file.Data)
		pageCall.Call("attachFile", path, window.Get("Blob").New([]any{bytes})) // a Blob leaves a worker without a copy
		bytes.Get("buffer").Call("transfer", 0)
	}
}
