package transport

import (
	"strconv"
	"time"
)

// GetAdvice returns what an agent should do about a 413, or about a 429 or 503 with
// a valid Retry-After, as a clause that starts with "; ". Otherwise it returns "".
func GetAdvice(status int, header map[string]string) string {
	if status == 413 {
		return "; the request is too large, so send less"
	}
	if status != 429 && status != 503 {
		return ""
	}
	seconds, ok := parseRetryAfter(header)
	switch {
	case !ok:
		return ""
	case seconds <= 1:
		return "; try again in 1 second"
	}
	return "; try again in " + strconv.Itoa(seconds) + " seconds"
}

// parseRetryAfter reads a number of seconds, or a date. The header's text never reaches the agent.
func parseRetryAfter(header map[string]string) (seconds int, ok bool) {
	if seconds, err := strconv.Atoi(header["retry-after"]); err == nil {
		return seconds, seconds >= 0
	}
	retryTime, ok := parseHTTPDate(header["retry-after"])
	now, hasDate := parseHTTPDate(header["date"]) // the visitor's clock may be wrong
	if !hasDate {
		now = time.Now().Unix()
	}
	return int(retryTime - now), ok
}
