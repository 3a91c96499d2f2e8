package wasm_exec

import (
	"io"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// A Handler serves the output of "webmcp build".
//
// It sends a file's .br or .gz variant to a browser that accepts it, if the variant
// decodes to that file. It marks only the build's content-hashed files as
// immutable, and lists no directories. With a page that loads webmcp.js, it
// sends a Link header that starts the module's download, unless the loader is lazy.
//
// It offers each module as a compression dictionary (RFC 9842). A browser that has
// one of the previous modules gets the build's patch from it, if that decodes correctly.
//
// Use [http.StripPrefix] to serve it under a path.
type Handler struct {
	// FS holds the site: an [embed.FS] through [fs.Sub], or [os.DirFS].
	// Embed it as all:dist, or files whose names start with . or _ are left out.
	FS fs.FS
	// OriginTrial, if set, is sent with pages as the Origin-Trial header.
	OriginTrial string
}

var hashedName = regexp.MustCompile(`(^|/)(app\.[0-9a-f]{12}\.wasm|(wasm_exec|worker)\.[0-9a-f]{12}\.js)$`)

// ServeHTTP serves GET and HEAD.
func (h Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		w.Header().Set("Allow", "GET, HEAD")
		sendError(w, http.StatusMethodNotAllowed)
		return
	}
	clean := path.Clean("/" + r.URL.Path)
	if strings.Contains(strings.TrimPrefix(clean, "/.well-known/"), "/.") {
		sendError(w, http.StatusNotFound)
		return
	}
	name := path.Join(".", clean)
	info, err := fs.Stat(h.FS, name)
	if err == nil && info.IsDir() {
		if redirectToSlash(w, r) {
			return
		}
		name = path.Join(name, "index.html")
		info, err = fs.Stat(h.FS, name)
	}
	if err != nil || info.IsDir() {
		sendError(w, http.StatusNotFound)
		return
	}
	if err := h.serveFile(w, r, name); err != nil {
		sendError(w, http.StatusInternalServerError)
	}
}

// sendError sends a response that no cache may keep. During a rolling deploy, a
// request for a new module can reach an instance that does not have it yet.
func sendError(w http.ResponseWriter, status int) {
	w.Header().Set("Cache-Control", "no-store")
	http.Error(w, http.StatusText(status), status)
}

// redirectToSlash adds to a directory's URL the slash that its page's relative links need.
func redirectToSlash(w http.ResponseWriter, r *http.Request) (redirected bool) {
	requested, query, _ := strings.Cut(r.RequestURI, "?") // which still has any stripped prefix
	if requested == "" || strings.HasSuffix(requested, "/") {
		return false
	}
	location := "./" + path.Base(requested) + "/"
	if query != "" {
		location += "?" + query
	}
	w.Header().Set("Location", location)
	w.WriteHeader(http.StatusFound)
	return true
}

func (h Handler) serveFile(w http.ResponseWriter, r *http.Request, name string) error {
	original, err := openFile(h.FS, name)
	if err != nil {
		return err
	}
	defer original.Close()

	// Checking a variant or hashing a file reads all of it, which is too costly for a range request.
	isRangeOfLargeFile := original.isLarge() && isUnconditionalRange(r)
	isMultiRange := strings.Contains(r.Header.Get("Range"), ",") // a multipart response has no Content-Encoding
	body := original
	encoding := ""
	if !isRangeOfLargeFile && !isMultiRange {
		if variant, variantEncoding := h.openVariant(original, r); variant != nil {
			defer variant.Close()
			body = variant
			encoding = variantEncoding
		}
	}

	cacheControl := "no-cache"
	etag := ""
	isHashed := hashedName.MatchString(name)
	switch {
	case isHashed:
		cacheControl = "public, max-age=31536000, immutable"
		etag = path.Base(body.name)
	case !isRangeOfLargeFile || original.hasModTime():
		etag, err = body.getVersion()
		if err != nil {
			return err
		}
	}

	header := w.Header()
	if isHashed && path.Ext(name) == ".wasm" {
		header.Add("Vary", "Accept-Encoding, Available-Dictionary")
		header.Set("Use-As-Dictionary", useAsDictionary)
	} else {
		header.Add("Vary", "Accept-Encoding")
	}
	header.Set("Content-Type", getContentType(name))
	header.Set("X-Content-Type-Options", "nosniff")
	if strings.HasPrefix(header.Get("Content-Type"), "text/html") {
		if h.OriginTrial != "" {
			header.Add("Origin-Trial", h.OriginTrial)
		}
		for _, module := range h.findModulesToPreload(r, original) {
			header.Add("Link", "<"+module+">; rel=preload; as=fetch; crossorigin; fetchpriority=low")
			etag += "+" + path.Base(module) // or a cache could keep the page with an old module's link
		}
	}
	if etag != "" {
		header.Set("ETag", strconv.Quote(etag))
	}
	http.ServeContent(fileWriter{w, encoding, cacheControl}, r, "", time.Time{}, body.content)
	return nil
}

func isUnconditionalRange(r *http.Request) bool {
	conditions := r.Header.Get("If-Range") + r.Header.Get("If-Match") + r.Header.Get("If-None-Match")
	return r.Header.Get("Range") != "" && conditions == ""
}

// A fileWriter adds the headers that apply only to the file itself, once the
// status shows that the response is not an error.
type fileWriter struct {
	http.ResponseWriter
	encoding, cacheControl string
}

func (w fileWriter) WriteHeader(status int) {
	if status < http.StatusBadRequest {
		w.Header().Set("Cache-Control", w.cacheControl)
	}
	if status < http.StatusMultipleChoices && w.encoding != "" {
		w.Header().Set("Content-Encoding", w.encoding)
	}
	w.ResponseWriter.WriteHeader(status)
}

// ReadFrom keeps the server's use of sendfile.
func (w fileWriter) ReadFrom(r io.Reader) (int64, error) { return io.Copy(w.ResponseWriter, r) }

func getContentType(name string) string {
	// Browsers require these two types, and the system's MIME table may be wrong.
	ext := path.Ext(name)
	switch ext {
	case ".wasm":
		return "application/wasm"
	case ".js", ".mjs":
		return "text/javascript; charset=utf-8"
	}
	if known := mime.TypeByExtension(ext); known != "" {
		return known
	}
	return "application/octet-stream"
}
