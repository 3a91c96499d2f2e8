// Package accept reads what a request says that it can take.
package accept

import (
	"mime"
	"strconv"
	"strings"
)

// Encoding reports whether the values of Accept-Encoding admit an encoding.
// There, an encoding's own entry wins over "*".
func Encoding(header []string, encoding string) bool {
	accepted := false
	for item := range strings.SplitSeq(strings.Join(header, ","), ",") {
		name, params, err := mime.ParseMediaType(item)
		if err != nil || name != encoding && name != "*" {
			continue
		}
		quality, err := strconv.ParseFloat(params["q"], 64)
		accepted = err != nil || quality > 0
		if name == encoding {
			break
		}
	}
	return accepted
}
