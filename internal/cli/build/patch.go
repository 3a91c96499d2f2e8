package build

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/server/precompressed"
)

// maxPatches is the number of previous modules from which a build writes a patch.
const maxPatches = 3

// historySuffix names the file that lists a module's previous modules, newest
// first. Unlike the build record it is served, so it can be read from a deployed site.
const historySuffix = ".history"

// A previousModule is the module of an earlier release build.
type previousModule struct {
	id           string
	wasm, brotli []byte
}

// LoadPrevious loads the modules from which [Site.Compress] writes patches: those
// of the deployed build, a directory or URL that may be empty, then those in
// outputDir. A missing patch only costs a download, so a failure is a remark.
func (s *Site) LoadPrevious(ctx context.Context, deployed, outputDir string) {
	if deployed != "" {
		if err := s.loadPreviousFrom(newBuildReader(ctx, deployed)); err != nil {
			s.Remarks = append(s.Remarks, fmt.Sprintf("Warning: --previous: %v. Its visitors will download the whole module.", err))
		}
	}
	readOutput := newDirectoryReader(outputDir)
	_ = s.loadPreviousFrom(readOutput) // the directory may be new, or hold a --dev build
	record, _ := readOutput(recordName)
	_ = s.loadModules(readOutput, precompressed.FindModuleIDs(record))
}

func (s *Site) loadPreviousFrom(read buildReader) error {
	loader, err := read(LoaderName)
	if err != nil {
		return err
	}
	ids := precompressed.FindModuleIDs(loader)
	if len(ids) == 0 {
		return fmt.Errorf("%s there names no module, so webmcp build did not write it", LoaderName)
	}
	if err := s.loadModules(read, ids[:1]); err != nil {
		return err
	}
	history, _ := read(precompressed.GetModuleName(ids[0]) + historySuffix) // a first build has none
	_ = s.loadModules(read, precompressed.FindModuleIDs(history))
	return nil
}

// loadModules adds the modules that it can read to s.previous, and returns the last error.
func (s *Site) loadModules(read buildReader, ids []string) (lastErr error) {
	for _, id := range ids {
		isLoaded := slices.ContainsFunc(s.previous, func(m previousModule) bool { return m.id == id })
		if isLoaded || len(s.previous) == maxPatches || precompressed.GetModuleName(id) == s.Files[0].Name {
			continue
		}
		module, err := readModule(read, id)
		if err != nil {
			lastErr = err
			continue
		}
		s.previous = append(s.previous, module)
	}
	return lastErr
}

// readModule reads a module's brotli variant, which only release builds have.
func readModule(read buildReader, id string) (previousModule, error) {
	name := precompressed.GetModuleName(id) + precompressed.Brotli.Suffix
	encoded, err := read(name)
	if err != nil {
		return previousModule{}, err
	}
	wasm, err := precompressed.Brotli.Decode(bytes.NewReader(encoded), precompressed.MaxModuleSize)
	if err != nil || len(wasm) == 0 || precompressed.ComputeID(wasm) != id {
		return previousModule{}, fmt.Errorf("%s does not decode to the module of that name", name)
	}
	return previousModule{id, wasm, encoded}, nil
}

// listPatchJobs returns the jobs that fill s.Patches.
func (s *Site) listPatchJobs(outputDir string) (jobs []func()) {
	s.Patches = make([]File, len(s.previous))
	for i, previous := range s.previous {
		// Most returning visitors have the newest module. Level 11 takes ten times as long as level 5.
		level := 5
		if i == 0 {
			level = 11
		}
		module := &s.Files[0]
		format := precompressed.NewPatchFormat(previous.wasm)
		encode := func(wasm []byte) []byte { return precompressed.EncodePatch(previous.wasm, wasm, level) }
		jobs = append(jobs, func() {
			s.Patches[i] = File{Name: module.Name + format.Suffix, Content: module.reuseOrEncode(outputDir, format, encode)}
		})
	}
	return jobs
}

// listHistoryFiles returns the previous modules and their list. The next build
// patches from them, and wasm_exec.Handler verifies patches against them.
func (s *Site) listHistoryFiles() (files []File) {
	var history strings.Builder
	for _, previous := range s.previous {
		name := precompressed.GetModuleName(previous.id)
		files = append(files, File{Name: name + precompressed.Brotli.Suffix, Content: previous.brotli})
		history.WriteString(name + "\n")
	}
	if files == nil {
		return nil
	}
	return append(files, File{Name: s.Files[0].Name + historySuffix, Content: []byte(history.String())})
}
