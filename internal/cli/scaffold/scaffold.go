// Package scaffold writes a new app.
package scaffold

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/cli/gocmd"
)

// hello is a copy of examples/hello, and a test keeps the two equal.
//
//go:embed _hello
var hello embed.FS

// Init writes the hello example to dir as a module of its own, which depends on
// the version of the library that this program was built from. It writes nothing
// if any of its files exists.
func Init(ctx context.Context, dir string, progress io.Writer) error {
	app, err := fs.Sub(hello, "_hello")
	if err != nil {
		return err
	}
	if err := checkNoOverwrite(dir, app); err != nil {
		return err
	}
	gomod, gosum, clone, err := getLibraryRequirement()
	if err != nil {
		return err
	}
	if err := os.CopyFS(dir, app); err != nil {
		return err
	}
	gomod = "module " + getModuleName(dir) + "\n\ngo 1.27\n\n" + gomod
	if err := os.WriteFile(filepath.Join(dir, "go.mod"), []byte(gomod), 0o666); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(dir, "go.sum"), []byte(gosum), 0o666); err != nil {
		return err
	}
	if clone != "" {
		fmt.Fprintf(progress, "This webmcp was built in a clone, so go.mod has a replace that points to %s.\n", clone)
	}
	fmt.Fprintln(progress, "Resolving dependencies...")
	if err := tidyModule(ctx, dir); err != nil {
		return fmt.Errorf("%w\nThe app is written; once that is fixed, run \"go mod tidy\" in %s", err, dir)
	}
	return nil
}

func tidyModule(ctx context.Context, dir string) error {
	private, err := gocmd.Output(ctx, dir, nil, "env", "GONOSUMDB")
	if err != nil {
		return err
	}
	// go.sum pins the library already, and no checksum database knows a private copy.
	env := []string{"GOWORK=off", "GONOSUMDB=" + gocmd.Library + "," + private}
	_, err = gocmd.Output(ctx, dir, env, "mod", "tidy")
	return err
}

func checkNoOverwrite(dir string, app fs.FS) error {
	names := []string{"go.mod", "go.sum"}
	err := fs.WalkDir(app, ".", func(name string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			names = append(names, name)
		}
		return err
	})
	var present []string
	for _, name := range names {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			present = append(present, name)
		}
	}
	if present != nil {
		return fmt.Errorf("%s already has %s; nothing was written. Name a new directory", dir, strings.Join(present, ", "))
	}
	return err
}

// getLibraryRequirement returns the lines of go.mod and go.sum that name the library, and
// the clone that they point to, if any.
func getLibraryRequirement() (gomod, gosum, clone string, err error) {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Sum != "" && info.Main.Replace == nil {
		module := gocmd.Library + " " + info.Main.Version
		return "require " + module + "\n", module + " " + info.Main.Sum + "\n", "", nil
	}
	_, file, _, _ := runtime.Caller(0)
	clone = filepath.Join(file, "..", "..", "..", "..")
	if _, err := os.Stat(filepath.Join(clone, "go.mod")); err != nil || !filepath.IsAbs(clone) {
		return "", "", "", errors.New("the clone that this webmcp was built in has moved, or -trimpath hid it; " +
			`run "go install ./cmd/webmcp" in the clone again`)
	}
	return fmt.Sprintf("require %s v0.0.0\n\nreplace %[1]s => %q\n", gocmd.Library, clone), "", clone, nil
}

var (
	notInModuleNames = regexp.MustCompile(`[^A-Za-z0-9_]+`)
	majorVersion     = regexp.MustCompile(`^v[0-9]+$`)
)

// getModuleName is under example.com so that it cannot be a standard package's.
func getModuleName(dir string) string {
	abs, _ := filepath.Abs(dir)
	name := notInModuleNames.ReplaceAllString(filepath.Base(abs), "-")
	name = strings.Trim(name, "-")
	if name == "" || majorVersion.MatchString(name) {
		name = "app"
	}
	return "example.com/" + name
}
