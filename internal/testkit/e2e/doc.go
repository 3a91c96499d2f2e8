// Package e2e loads built sites in a real browser. Its tests, under the build
// tag e2e, cover the loader and whatever needs a page of its own: frames,
// headers, tokens, navigation and real input.
package e2e
