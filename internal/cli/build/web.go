package build

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

const plainPage = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>WebMCP tools</title>
<link rel="icon" href="data:,">
<script src="webmcp.js"></script>
<p>This page offers tools to AI agents through WebMCP.</p>
</html>
`

// readWebFiles returns the files of the web directory.
func (p *Package) readWebFiles() ([]File, error) {
	web, err := p.listWeb()
	if err != nil {
		return nil, err
	}
	var files []File
	for _, name := range web.files {
		content, err := os.ReadFile(web.path(name))
		if err != nil {
			return nil, err
		}
		files = append(files, File{Name: name, Content: content})
	}
	return files, nil
}

// WebDirs returns the directories from which the build copies files, with symlinks
// resolved. After an error it returns those that it has found.
func (p *Package) WebDirs() ([]string, error) {
	web, err := p.listWeb()
	return slices.Concat(web.dirs, web.dirsOfLinkedFiles), err
}

// CheckOutput rejects an output directory that the next build would copy into itself.
func (p *Package) CheckOutput(out string) error {
	web, err := p.listWeb()
	if err != nil {
		return err
	}
	resolved := resolveSymlinks(out)
	for _, dir := range append(web.dirs, resolveSymlinks(p.WebDir())) {
		if rel, err := filepath.Rel(dir, resolved); err == nil && filepath.IsLocal(rel) {
			return fmt.Errorf("%s is inside %s, which the build copies; choose another directory with -o", out, dir)
		}
	}
	return nil
}

// resolveSymlinks returns an absolute path without symlinks, even if its last elements do not exist.
func resolveSymlinks(name string) string {
	name, _ = filepath.Abs(name)
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		return resolved
	}
	if filepath.Dir(name) == name {
		return name
	}
	return filepath.Join(resolveSymlinks(filepath.Dir(name)), filepath.Base(name))
}

// A webListing is what is in a web directory, with symlinks followed.
type webListing struct {
	root              string
	files             []string // within root, with slashes
	dirs              []string // resolved
	dirsOfLinkedFiles []string // resolved
}

func (p *Package) listWeb() (*webListing, error) {
	web := &webListing{root: p.WebDir()}
	if _, err := os.Lstat(web.root); errors.Is(err, fs.ErrNotExist) {
		return web, nil
	}
	if err := web.addDir(".", nil); err != nil {
		return web, fmt.Errorf("%s: %w", web.root, err)
	}
	return web, nil
}

func (w *webListing) path(name string) string { return filepath.Join(w.root, filepath.FromSlash(name)) }

func (w *webListing) addDir(dir string, ancestors []string) error {
	resolved := resolveSymlinks(w.path(dir))
	if slices.Contains(ancestors, resolved) {
		return fmt.Errorf("symlink %s points to a directory that contains it; remove it", dir)
	}
	w.dirs = append(w.dirs, resolved)
	entries, err := os.ReadDir(resolved)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		// Dot files are more often secrets or editor files than content.
		if strings.HasPrefix(entry.Name(), ".") && name != ".well-known" {
			continue
		}
		if trimVariantSuffix(name) == LoaderName {
			return fmt.Errorf("%s would replace the loader; rename it", name)
		}
		info, err := os.Stat(w.path(name))
		isLink := entry.Type()&fs.ModeSymlink != 0
		switch {
		case isLink && errors.Is(err, fs.ErrNotExist):
			return fmt.Errorf("symlink %s has no target; fix or remove it", name)
		case err != nil:
			return err
		case info.IsDir():
			if err := w.addDir(name, append(ancestors, resolved)); err != nil {
				return err
			}
		case !info.Mode().IsRegular():
			return fmt.Errorf("%s is neither a file nor a directory; remove it", name)
		default:
			w.files = append(w.files, name)
			if isLink {
				w.dirsOfLinkedFiles = append(w.dirsOfLinkedFiles, filepath.Dir(resolveSymlinks(w.path(name))))
			}
		}
	}
	return nil
}
