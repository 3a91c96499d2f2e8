//go:build !js

// Package setup is compiled into wasmbrowsertest, which takes no settings of its
// own for Chrome or for the page's environment. It imports nothing of this module.
package setup

import (
	"encoding/json"
	"log"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/chromedp"
)

// Variable is the environment variable that holds the settings, as JSON.
const Variable = "WEBMCP_RUNNER"

// Settings are what the runner is to use.
type Settings struct {
	Chrome  string   // the program's path
	Flags   []string // such as "--name=value"
	TempDir string   // which is removed after the run
}

// Apply runs before the runner's main function.
func Apply() {
	var settings Settings
	if err := json.Unmarshal([]byte(os.Getenv(Variable)), &settings); err != nil {
		log.Fatalf("%s: %v; run this through \"webmcp test\"", Variable, err)
	}
	for _, name := range []string{"TMPDIR", "TMP", "TEMP"} {
		os.Setenv(name, settings.TempDir)
	}
	configureChrome(settings)
	trimEnvironment()
}

// configureChrome wraps one of chromedp's default options, since they are an array, which cannot grow.
func configureChrome(settings Settings) {
	defaults := &chromedp.DefaultExecAllocatorOptions
	last := len(defaults) - 1
	options := []chromedp.ExecAllocatorOption{
		defaults[last],
		chromedp.ExecPath(settings.Chrome),
		chromedp.Env(os.Environ()...),
		chromedp.WSURLReadTimeout(time.Minute),
	}
	for _, flag := range settings.Flags {
		options = append(options, FlagOption(flag))
	}
	defaults[last] = func(allocator *chromedp.ExecAllocator) {
		for _, option := range options {
			option(allocator)
		}
	}
}

// FlagOption returns chromedp's option for "--name" or "--name=value".
func FlagOption(flag string) chromedp.ExecAllocatorOption {
	name, value, hasValue := strings.Cut(strings.TrimPrefix(flag, "--"), "=")
	if hasValue {
		return chromedp.Flag(name, value)
	}
	return chromedp.Flag(name, true)
}

// runnerVariables are the variables without which the runner does not work. Windows opens no socket without SYSTEMROOT.
var runnerVariables = []string{"GOROOT", "HOME", "SYSTEMROOT", "TEMP", "TMP", "TMPDIR"}

// trimEnvironment drops what the runner would pass on to the page. Go's runtime
// allows only 8 KB there, and a CI machine's secrets must stay out of it.
func trimEnvironment() {
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		forTests := strings.HasPrefix(name, "WEBMCP_") && name != Variable
		if !forTests && !slices.Contains(runnerVariables, strings.ToUpper(name)) {
			_ = os.Unsetenv(name)
		}
	}
}
