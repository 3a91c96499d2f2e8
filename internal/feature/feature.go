// Package feature says which parts of the library a build links.
//
// A plain go build has them all. "webmcp build" reflects the schemas itself, and
// then compiles a lean module, with the tag webmcp_lean and the tags of only
// those parts that the program needs. Each part is a constant, so that the
// compiler drops the code behind one that is false.
package feature
