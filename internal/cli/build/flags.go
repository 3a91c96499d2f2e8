package build

import (
	"go/version"
	"regexp"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/cli/gocmd"
)

// An Optimization is what the compiler favors.
type Optimization string

// The optimizations.
const (
	OptimizeAuto  Optimization = ""      // size, unless the module exceeds largeModuleSize
	OptimizeSize  Optimization = "size"  // a tenth less to download
	OptimizeSpeed Optimization = "speed" // Go's defaults
)

// largeModuleSize is the uncompressed size above which [OptimizeAuto] favors speed.
// A program that large links libraries that do real work, such as parsing
// spreadsheets, and those run 1.6 times slower when built for size. Most of that
// slowdown is in the runtime, so it cannot be avoided package by package.
const largeModuleSize = 8_000_000

// A toolchain holds the output of "go env" for the package being built.
type toolchain struct{ GOROOT, GOVERSION, GOFLAGS, GOEXPERIMENT, GOMODCACHE string }

// quotedField matches a field as the go command splits GOFLAGS: quotes count only around a whole field.
var quotedField = regexp.MustCompile(`'([^']*)'|"([^"]*)"|(\S+)`)

func splitQuoted(text string) (fields []string) {
	for _, match := range quotedField.FindAllStringSubmatch(text, -1) {
		fields = append(fields, match[1]+match[2]+match[3])
	}
	return fields
}

// lookupFlag returns the last value that GOFLAGS gives the flag name.
func (t toolchain) lookupFlag(name string) (value string, found bool) {
	for _, field := range splitQuoted(t.GOFLAGS) {
		if fieldName, fieldValue, _ := strings.Cut(strings.TrimLeft(field, "-"), "="); fieldName == name {
			value, found = fieldValue, true
		}
	}
	return value, found
}

func (t toolchain) hasFlag(name string) bool {
	_, found := t.lookupFlag(name)
	return found
}

// formatTagsFlag returns a -tags flag with tags and those of GOFLAGS, which the flag would otherwise replace.
func (t toolchain) formatTagsFlag(tags ...string) string {
	userTags, _ := t.lookupFlag("tags") // separated by commas, or by spaces as before Go 1.13
	return "-tags=" + strings.Join(append(splitQuoted(userTags), tags...), ",")
}

// getBuildSettings returns the build flags and the environment for an optimization.
// None changes what a program computes, and the user's GOFLAGS take precedence.
func (t toolchain) getBuildSettings(optimization Optimization) (flags, env []string) {
	if !t.hasFlag("trimpath") {
		flags = append(flags, "-trimpath")
	}
	if !t.hasFlag("buildvcs") {
		flags = append(flags, "-buildvcs=false") // or each commit would change the hashed name
	}
	if !t.hasFlag("ldflags") {
		flags = append(flags, "-ldflags=-s -w")
	}
	if optimization == OptimizeSpeed || t.hasFlag("gcflags") {
		return flags, nil
	}
	// Inlining is a tenth of the download. The user's own module keeps it.
	small := "-l"
	if version.Lang(t.GOVERSION) == "go1.27" { // later releases may drop these switches
		small += " -d=variablemakethreshold=0"
		if t.GOEXPERIMENT == "" {
			env = []string{"GOEXPERIMENT=nogreenteagc,nosizespecializedmalloc"} // the older collector and allocator are smaller
		}
	}
	flags = append(flags,
		"-gcflags=all="+small,
		"-gcflags=work=",
		"-gcflags="+gocmd.Library+"/internal/...="+small,
		"-gcflags="+gocmd.Library+"/webmcp/...="+small,
	)
	return flags, env
}
