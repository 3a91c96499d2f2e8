package build

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
)

// A change writes or removes one file.
type change struct {
	name          string
	before, after []byte // nil for no file
}

// A planner computes the changes that publish a build, without applying them.
type planner struct {
	root *os.Root
	// stale holds the names of the obsolete files that are unmodified since a build wrote them,
	// keyed in lower case. They are removed first, so their paths count as free.
	stale map[string]string
}

// plan returns the changes in the order in which to apply them, and the record after them.
func plan(root *os.Root, old record, files []File) (changes []change, next record, err error) {
	next = old.advance(files)
	p := &planner{root: root, stale: map[string]string{}}
	for _, name := range slices.Sorted(maps.Keys(old.Files)) {
		if next.Files[name] != "" {
			continue
		}
		if content, err := root.ReadFile(name); err == nil && computeSHA256(content) == old.Files[name] {
			p.stale[strings.ToLower(name)] = name
			changes = append(changes, change{name: name, before: content})
		}
	}
	for _, f := range files {
		present, err := p.readReplaced(f.Name)
		switch {
		case err != nil:
			return nil, next, err
		case present != nil && bytes.Equal(present, f.Content):
			if old.Files[f.Name] == "" {
				delete(next.Files, f.Name) // no build wrote it, so no build may remove it
			}
		case present == nil || old.Files[f.Name] == computeSHA256(present):
			changes = append(changes, change{name: f.Name, before: present, after: append([]byte{}, f.Content...)})
		default:
			return nil, next, p.conflictError(f.Name)
		}
	}
	return changes, next, nil
}

// readReplaced returns the content of the file that writing name would replace, or nil.
// It fails if a file that is not stale occupies a parent's path, or is under name.
func (p *planner) readReplaced(name string) ([]byte, error) {
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if info, err := p.root.Stat(dir); err == nil && !info.IsDir() {
			return nil, p.requireStale(dir)
		}
	}
	info, err := p.root.Stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, fs.WalkDir(p.root.FS(), name, func(child string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			return p.requireStale(child)
		})
	case p.isStale(name):
		return nil, nil
	}
	return p.root.ReadFile(name)
}

// isStale compares files, not names: where the system ignores case, a file that
// was renamed only in case is found under its new name.
func (p *planner) isStale(name string) bool {
	staleName, found := p.stale[strings.ToLower(name)]
	if !found {
		return false
	}
	info, _ := p.root.Stat(name)
	staleInfo, _ := p.root.Stat(staleName)
	return os.SameFile(info, staleInfo)
}

func (p *planner) requireStale(name string) error {
	if p.isStale(name) {
		return nil
	}
	return p.conflictError(name)
}

func (p *planner) conflictError(name string) error {
	return fmt.Errorf("%s in %s was not written by webmcp build, or has been edited, and would be replaced; "+
		"move it into the package's web directory, delete it, or build elsewhere", name, p.root.Name())
}
