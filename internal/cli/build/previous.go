package build

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/webmcpgo/webmcp-go/internal/server/precompressed"
)

// downloadTimeout bounds each request to a deployed site.
const downloadTimeout = time.Minute

// A buildReader reads a file of an earlier build.
type buildReader func(name string) ([]byte, error)

// newBuildReader takes the directory or URL that contains a build's loader, or the loader itself.
func newBuildReader(ctx context.Context, location string) buildReader {
	base, err := url.Parse(location)
	if err != nil || base.Scheme != "http" && base.Scheme != "https" {
		return newDirectoryReader(strings.TrimSuffix(location, LoaderName))
	}
	base.Path = strings.TrimSuffix(base.Path, LoaderName)
	return func(name string) ([]byte, error) { return download(ctx, base.JoinPath(name)) }
}

func newDirectoryReader(dir string) buildReader {
	return func(name string) ([]byte, error) { return os.ReadFile(filepath.Join(dir, name)) }
}

func download(ctx context.Context, address *url.URL) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Cache-Control", "no-cache") // a CDN may hold an outdated loader
	response, err := (&http.Client{Timeout: downloadTimeout}).Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("GET %s: %s", address.Redacted(), response.Status)
	}
	return io.ReadAll(io.LimitReader(response.Body, precompressed.MaxModuleSize))
}
