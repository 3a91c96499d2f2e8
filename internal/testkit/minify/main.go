//go:build !js

// Minify turns each DIRECTORY/main.js under the working directory into DIRECTORY.min.js.
// "go generate ./internal/browser/script" runs it. The results are committed, so that
// no user's build needs the minifier.
package main

import (
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"

	"github.com/evanw/esbuild/pkg/api"
)

func main() {
	scripts, err := minifyAll(".")
	if err != nil {
		log.Fatal(err)
	}
	for path, script := range scripts {
		if err := os.WriteFile(path, script, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// minifyAll returns the scripts of dir's subdirectories, by the paths where they belong.
func minifyAll(dir string) (map[string][]byte, error) {
	var mains []string
	err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if filepath.Base(path) == "main.js" {
			mains = append(mains, path)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	scripts := map[string][]byte{}
	for _, main := range mains {
		format := api.FormatIIFE
		if filepath.Base(filepath.Dir(main)) == "worker" {
			format = api.FormatESModule // the loader imports it
		}
		built := api.Build(api.BuildOptions{
			EntryPoints:       []string{main},
			Bundle:            true,
			Format:            format,
			Target:            api.ES2022,
			Charset:           api.CharsetASCII,
			MinifyWhitespace:  true,
			MinifyIdentifiers: true,
			MinifySyntax:      true,
			LogLevel:          api.LogLevelWarning,
		})
		if len(built.Errors)+len(built.Warnings) > 0 {
			return nil, fmt.Errorf("%s has the errors above", main)
		}
		scripts[filepath.Dir(main)+".min.js"] = built.OutputFiles[0].Contents
	}
	return scripts, nil
}
