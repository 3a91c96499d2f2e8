//go:build !js

package remote

// Outside a browser there is no page.

func getCSRFToken() (header, token string) { return "", "" }

func onReturnToTab(func()) (stop func()) { return func() {} }
