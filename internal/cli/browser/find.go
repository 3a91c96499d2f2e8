// Package browser finds and drives Chrome.
package browser

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

// ErrNotFound means that no Chrome is installed where one is looked for.
var ErrNotFound = errors.New("no Chrome or Chromium found; install one (on Debian: apt-get install chromium), or set CHROME to its path")

// EnableWebMCP is the one spelling of the switch that survives chromedp's own
// --enable-features and Debian's launcher. From about Chrome 157, forms are tools
// only with DeclarativeWebMCP. WebMCPv2 is window.toolManager.
const EnableWebMCP = "--enable-blink-features=WebMCP,DeclarativeWebMCP,WebMCPv2"

// Find returns the path of Chrome: CHROME, or else one on PATH or in a standard location.
func Find() (string, error) {
	if chosen := os.Getenv("CHROME"); chosen != "" {
		path, err := exec.LookPath(chosen)
		if err != nil {
			return "", fmt.Errorf("CHROME does not name a program: %w", err)
		}
		return filepath.Abs(path)
	}
	candidates := []string{"google-chrome", "google-chrome-stable", "chromium", "chromium-browser", "chrome"}
	switch runtime.GOOS {
	case "darwin":
		for _, base := range []string{"/", os.Getenv("HOME")} {
			for _, app := range []string{"Google Chrome", "Chromium"} {
				candidates = append(candidates, filepath.Join(base, "Applications", app+".app", "Contents", "MacOS", app))
			}
		}
	case "windows":
		for _, base := range []string{"ProgramFiles", "ProgramFiles(x86)", "LocalAppData"} {
			candidates = append(candidates, filepath.Join(os.Getenv(base), `Google\Chrome\Application\chrome.exe`))
		}
	default:
		candidates = append(candidates, "/opt/google/chrome/chrome", "/usr/bin/chromium", "/snap/bin/chromium")
	}
	for _, candidate := range candidates {
		if path, err := exec.LookPath(candidate); err == nil {
			return path, nil
		}
	}
	return "", ErrNotFound
}

// HasDisplay reports whether a window can be opened.
func HasDisplay() bool {
	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
		return true
	}
	return os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != ""
}
