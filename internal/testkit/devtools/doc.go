// Package devtools drives Chrome over the DevTools protocol for the tests, the
// benchmark and the demo, where they need more than the webmcp command does.
package devtools
