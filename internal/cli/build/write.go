package build

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
)

// stagingDir holds a build's new files until all of them are on disk.
const stagingDir = stagedPrefix + "files"

// Write publishes the site in dir. It replaces and removes only what an earlier
// build wrote. If it fails, dir is as it was, and if it is killed, the next
// build completes the clean-up. Builds into one directory are serialized.
func (s *Site) Write(dir string) error {
	return s.write(dir, (*os.Root).Rename)
}

// An output is a directory that one build has locked.
type output struct {
	root   *os.Root
	rename func(root *os.Root, from, to string) error // for tests to make it fail
}

func (s *Site) write(dir string, rename func(root *os.Root, from, to string) error) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	unlock, err := lockDirectory(dir)
	if err != nil {
		return err
	}
	defer unlock()
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	if err := root.MkdirAll(stagingDir, 0o777); err != nil {
		return err
	}
	out := &output{root, rename}
	err = out.publish(s.listWithVariants())
	return errors.Join(err, root.RemoveAll(stagingDir))
}

func (out *output) publish(files []File) error {
	old, err := recoverRecord(out)
	if err != nil {
		return err
	}
	changes, next, err := plan(out.root, old, files)
	if err != nil {
		return err
	}
	for i, c := range changes {
		if c.after == nil {
			continue
		}
		if err := out.root.WriteFile(getStagedName(i), c.after, 0o666); err != nil {
			return err
		}
	}
	if err := out.replace(pendingName, next.encode()); err != nil {
		return err
	}
	for i, c := range changes {
		if c.after == nil {
			err = out.remove(c.name)
		} else {
			err = out.move(getStagedName(i), c.name)
		}
		if err != nil {
			return out.undo(changes[:i], err)
		}
	}
	if err := out.rename(out.root, pendingName, recordName); err != nil {
		return out.undo(changes, err)
	}
	return nil
}

func getStagedName(i int) string { return path.Join(stagingDir, strconv.Itoa(i)) }

// undo reverts the changes that were made before cause stopped the build.
func (out *output) undo(made []change, cause error) error {
	for _, c := range slices.Backward(made) {
		if err := out.replace(c.name, c.before); err != nil {
			return fmt.Errorf("%w, and the earlier build could not be restored (%w); build again", cause, err)
		}
	}
	return errors.Join(cause, out.root.Remove(pendingName))
}

// replace writes a file atomically, or removes it if content is nil.
func (out *output) replace(name string, content []byte) error {
	if content == nil {
		return out.remove(name)
	}
	staged := path.Join(stagingDir, "next")
	if err := out.root.WriteFile(staged, content, 0o666); err != nil {
		return err
	}
	return out.move(staged, name)
}

func (out *output) move(staged, name string) error {
	out.removeEmptyTree(name)
	err := out.root.MkdirAll(path.Dir(name), 0o777)
	if err == nil {
		err = out.rename(out.root, staged, name)
	}
	if err != nil {
		out.removeEmptyParents(name)
	}
	return err
}

func (out *output) remove(name string) error {
	if err := out.root.Remove(name); err != nil {
		return err
	}
	out.removeEmptyParents(name)
	return nil
}

func (out *output) removeEmptyParents(name string) {
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		info, err := out.root.Lstat(dir)
		if err != nil || !info.IsDir() {
			return
		}
		if err := out.root.Remove(dir); err != nil {
			return // it is not empty
		}
	}
}

// removeEmptyTree removes dir if it is a directory with no file in it at any depth.
func (out *output) removeEmptyTree(dir string) {
	if info, err := out.root.Lstat(dir); err != nil || !info.IsDir() {
		return
	}
	entries, _ := fs.ReadDir(out.root.FS(), dir)
	for _, entry := range entries {
		out.removeEmptyTree(path.Join(dir, entry.Name()))
	}
	_ = out.root.Remove(dir)
}
