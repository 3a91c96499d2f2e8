package fetch

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/browser/transport"
	"github.com/webmcpgo/webmcp-go/internal/json/codec"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
)

// A Response is an Out that takes any response: any status, and HTML too. The
// caller decides what is a success.
type Response struct {
	// Status is the response's status.
	Status int
	// URL is the full URL that responded, after any redirects.
	URL string
	// Header is the response's header, with names in lower case.
	Header map[string]string
	// Body is the response's body.
	Body []byte
}

const (
	signInAdvice  = "the person may need to sign in"
	byteOrderMark = "\ufeff"
)

// decodeResponse stores res in out. For a failure it returns the reason that the
// agent reads, and the underlying error, if any.
func decodeResponse(res *transport.Response, out any) (reason string, cause error) {
	whole := Response{Status: res.Status, URL: res.URL, Header: res.Header, Body: res.Body}
	switch out := out.(type) {
	case *Response:
		*out = whole
		return "", nil
	case **Response:
		*out = &whole
		return "", nil
	}
	status := "status " + strconv.Itoa(res.Status)
	body := bytes.TrimPrefix(res.Body, []byte(byteOrderMark))
	_, ignoresBody := out.(*struct{})
	switch {
	case res.Status/100 != 2 && res.Redirected:
		return status + " after a redirect; " + signInAdvice, nil
	case res.Status/100 != 2:
		return status + transport.GetAdvice(res.Status, res.Header), nil
	case res.Redirected && !isJSON(body):
		return "redirected to a response that is not JSON; " + signInAdvice, nil
	case res.Status == 204 || res.Status == 205:
		return "", nil
	case ignoresBody && isHTML(res.Header["content-type"], body):
		return status + ", but an HTML page", nil
	case ignoresBody:
		return "", nil
	}
	if err := codec.UnmarshalStandard(body, out); err != nil {
		return status + ", but not the JSON expected", err
	}
	return "", nil
}

func isJSON(body []byte) bool {
	_, err := jsontree.Parse(body, jsontree.DocumentDepth)
	return err == nil
}

// isHTML looks at the body too. Many servers label everything text/html, JSON and
// empty responses included, and some give a page another type.
func isHTML(contentType string, body []byte) bool {
	contentType = strings.ToLower(contentType)
	text := strings.TrimSpace(string(body))
	if strings.Contains(contentType, "html") {
		return text != "" && !isJSON(body)
	}
	return strings.HasPrefix(text, "<") && !strings.Contains(contentType, "xml")
}
