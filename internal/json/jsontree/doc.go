// Package jsontree reads and writes JSON, and keeps what encoding/json's maps
// lose: the order of members and the digits of numbers.
//
// It has two forms of a value. A [Node] points into a compact document, and is
// for arguments and results, which may be large. A [Value] is a tree that is
// easy to build and rearrange, and is for schemas.
package jsontree
