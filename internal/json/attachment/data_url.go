package attachment

import (
	"encoding/base64"
	"errors"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
)

// DataURL returns f as a data URL (RFC 2397), with its name in the parameter name.
func (f *File) DataURL() string {
	url := []byte("data:" + escape(f.MediaType, "/;=+ "))
	if f.Name != "" {
		url = append(url, ";name="+escape(f.Name, "")...)
	}
	return string(base64.StdEncoding.AppendEncode(append(url, ";base64,"...), f.Data))
}

// ParseDataURL reverses [File.DataURL]. It also accepts percent-encoded text, and the parameter filename.
func ParseDataURL(url string) (File, error) {
	header, payload, hasPayload := strings.Cut(strings.TrimSpace(url), ",")
	scheme, header, _ := strings.Cut(header, ":")
	if !hasPayload || !strings.EqualFold(scheme, "data") {
		return File{}, errors.New(`must be a data URL, like "data:text/csv;name=a.csv;base64,YSxi"`)
	}
	var file File
	var isBase64 bool
	mediaType, parameters, _ := strings.Cut(header, ";")
	for parameters != "" {
		var parameter string
		parameter, parameters, _ = strings.Cut(parameters, ";")
		key, value, _ := strings.Cut(strings.TrimSpace(parameter), "=")
		switch {
		case strings.EqualFold(key, "base64"):
			isBase64 = true
		case strings.EqualFold(key, "name"), strings.EqualFold(key, "filename"):
			file.Name = jsontree.UnescapePercent(strings.Trim(value, `"`))
		default:
			mediaType += ";" + parameter
		}
	}
	file.MediaType = jsontree.UnescapePercent(mediaType)
	payload = jsontree.UnescapePercent(payload)
	if !isBase64 {
		file.Data = []byte(payload)
		return file, nil
	}
	var err error
	file.Data, err = base64.RawStdEncoding.DecodeString(strings.TrimRight(payload, "=\r\n"))
	if err != nil {
		return File{}, errors.New(`must have standard base64 after ";base64,"`)
	}
	return file, nil
}

// escape percent-encodes all but the unreserved characters of a URL, and those in keep. Package net/url would link fmt.
func escape(text, keep string) string {
	const hexDigits = "0123456789ABCDEF"
	var escaped []byte
	for _, c := range []byte(text) {
		isAlphanumeric := 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9'
		if isAlphanumeric || strings.IndexByte("-._~"+keep, c) >= 0 {
			escaped = append(escaped, c)
		} else {
			escaped = append(escaped, '%', hexDigits[c>>4], hexDigits[c&15])
		}
	}
	return string(escaped)
}
