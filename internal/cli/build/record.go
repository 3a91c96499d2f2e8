package build

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
)

const (
	// recordName lists what builds have written to a directory, so that a later
	// build touches nothing else.
	recordName = ".webmcp-build.json"
	// stagedPrefix starts the name of files that a build has not yet published.
	stagedPrefix = ".webmcp-new-"
	// pendingName is the record of a build in progress. If it remains, it lists the
	// files that a killed build may have written.
	pendingName = stagedPrefix + recordName
)

type record struct {
	Files    map[string]string `json:"files"`    // name to SHA-256
	Hashed   []string          `json:"hashed"`   // the last build's hashed files
	Previous []string          `json:"previous"` // those of the build before, kept for open tabs
}

func (r record) encode() []byte {
	data, _ := json.MarshalIndent(r, "", "  ") // strings always encode
	return data
}

// readRecord returns an empty record for a file that does not exist.
func readRecord(root *os.Root, name string) (record, error) {
	var r record
	data, err := root.ReadFile(name)
	if err == nil {
		err = json.Unmarshal(data, &r)
	}
	if r.Files == nil {
		r.Files = map[string]string{}
	}
	if errors.Is(err, fs.ErrNotExist) {
		return r, nil
	}
	return r, err
}

// recoverRecord returns the directory's record, after merging in the files that
// a killed build published.
func recoverRecord(out *output) (record, error) {
	r, err := readRecord(out.root, recordName)
	if err != nil {
		return r, fmt.Errorf("%s in %s is corrupt (%w); build into an empty directory", recordName, out.root.Name(), err)
	}
	// A pending record that is truncated belongs to a build that had changed nothing.
	killed, _ := readRecord(out.root, pendingName)
	if len(killed.Files) == 0 {
		return r, nil
	}
	for name, sum := range killed.Files {
		if content, err := out.root.ReadFile(name); err == nil && computeSHA256(content) == sum {
			r.Files[name] = sum
		}
		out.removeEmptyParents(name)
	}
	// Open tabs may have either build.
	r.Hashed = union(r.Hashed, killed.Hashed)
	if err := out.replace(recordName, r.encode()); err != nil {
		return r, err
	}
	return r, out.root.Remove(pendingName)
}

// advance returns the record that follows r when files are published.
func (r record) advance(files []File) record {
	next := record{Files: map[string]string{}, Previous: r.Hashed}
	for _, f := range files {
		next.Files[f.Name] = computeSHA256(f.Content)
		if f.Hashed {
			next.Hashed = append(next.Hashed, f.Name)
		}
	}
	slices.Sort(next.Hashed)
	if maps.Equal(collectBaseNames(next.Hashed), collectBaseNames(r.Hashed)) { // the same build again
		next.Hashed = union(next.Hashed, r.Hashed)
		next.Previous = r.Previous
	}
	for _, name := range union(next.Hashed, next.Previous) {
		if next.Files[name] == "" && r.Files[name] != "" {
			next.Files[name] = r.Files[name]
		}
	}
	return next
}

func collectBaseNames(names []string) map[string]bool {
	set := map[string]bool{}
	for _, name := range names {
		set[trimVariantSuffix(name)] = true
	}
	return set
}

func union(a, b []string) []string {
	all := slices.Concat(a, b)
	slices.Sort(all)
	return slices.Compact(all)
}
