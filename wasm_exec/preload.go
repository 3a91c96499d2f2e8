package wasm_exec

import (
	"bytes"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/webmcpgo/webmcp-go/internal/server/htmlattr"
	"github.com/webmcpgo/webmcp-go/internal/server/precompressed"
)

// findModulesToPreload returns the URLs of the modules that a page's loaders will
// fetch as soon as they run.
func (h Handler) findModulesToPreload(r *http.Request, page *file) (modules []string) {
	// A page that a script fetches, as Turbo does, would download the module twice.
	if r.Header.Get("Sec-Fetch-Dest") == "empty" || r.Header.Get("Range") != "" {
		return nil
	}
	requested, err := url.ParseRequestURI(r.RequestURI)
	if err != nil {
		return nil
	}
	prefix, ok := strings.CutSuffix(requested.Path, r.URL.Path)
	if !ok {
		return nil // the path was rewritten, so the page's URLs cannot be mapped to files
	}
	root := strings.TrimSuffix(prefix, "/") + "/"
	for _, src := range findEagerLoaders(page) {
		name, inSite := strings.CutPrefix(requested.ResolveReference(src).Path, root)
		if !inSite {
			continue
		}
		module := h.findModuleName(name)
		if module == "" {
			continue
		}
		// The link is as relative as the loader's URL, so it is valid behind a proxy that adds a path prefix.
		link := (&url.URL{Path: path.Join(path.Dir(src.Path), module)}).String()
		if !slices.Contains(modules, link) {
			modules = append(modules, link)
		}
	}
	return modules
}

var loadersByPage cache[[]*url.URL]

// findEagerLoaders returns the same-origin URLs of a page's loaders that are not lazy.
func findEagerLoaders(page *file) []*url.URL {
	return parseOnce(&loadersByPage, page, "", func(content []byte) (loaders []*url.URL, err error) {
		document, err := html.Parse(bytes.NewReader(content))
		if err != nil {
			return nil, nil // the markup nests too deeply; the result is cached
		}
		for element := range document.Descendants() {
			if element.DataAtom == atom.Base && htmlattr.Get(element, "href") != "" {
				return nil, nil // <base> applies to the loader's URL, but not to the Link header
			}
			if !isEagerScript(element) {
				continue
			}
			src, err := url.Parse(htmlattr.Get(element, "src"))
			if err == nil && src.Scheme == "" && src.Host == "" && path.Base(src.Path) == "webmcp.js" {
				loaders = append(loaders, src)
			}
		}
		return loaders, nil
	})
}

func isEagerScript(element *html.Node) bool {
	if element.DataAtom != atom.Script || htmlattr.Get(element, "data-load") != "" {
		return false
	}
	// A worker fetches the module itself, and cannot use the page's preload.
	if slices.ContainsFunc(element.Attr, func(a html.Attribute) bool { return a.Key == "data-worker" }) {
		return false
	}
	for ancestor := range element.Ancestors() {
		if ancestor.DataAtom == atom.Template {
			return false
		}
	}
	// A consent manager disables a script by changing its type.
	return slices.Contains([]string{"", "text/javascript", "module"}, htmlattr.Get(element, "type"))
}

var modulesByLoader cache[string]

// findModuleName returns the name of the module beside a build's loader, or "".
func (h Handler) findModuleName(loaderName string) string {
	loader, err := openFile(h.FS, loaderName)
	if err != nil {
		return ""
	}
	defer loader.Close()
	return parseOnce(&modulesByLoader, loader, "", func(script []byte) (string, error) {
		if ids := precompressed.FindModuleIDs(script); ids != nil {
			return precompressed.GetModuleName(ids[0]), nil
		}
		return "", nil
	})
}
