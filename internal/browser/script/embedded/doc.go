// Package embedded holds the scripts that a module evaluates when it runs on Go's
// stock runtime, without the loader. Package script generates them.
package embedded
