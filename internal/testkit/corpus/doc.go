// Package corpus tests the rules for Go types against real modules, which the
// product's go.mod must not name. "make test-types" runs the quick tests, and
// "make test-corpus" the one with the tag corpus, which compiles large modules.
package corpus
