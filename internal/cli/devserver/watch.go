//go:build !js

package devserver

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
)

// Watch rebuilds after each change until ctx ends. A failed build leaves the
// last good one. It calls ready once it is watching.
func (s *Server) Watch(ctx context.Context, ready func()) error {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	defer watcher.Close()
	if err := s.addWatches(ctx, watcher); err != nil {
		return err
	}
	ready()
	var debounce <-chan time.Time // editors save in several steps
	for {
		select {
		case <-ctx.Done():
			return nil
		case err := <-watcher.Errors:
			s.opts.Log("Watching: " + err.Error())
		case event := <-watcher.Events:
			if triggersRebuild(event) {
				debounce = time.After(30 * time.Millisecond)
			}
		case <-debounce:
			s.rebuildAndReport(ctx)
			if err := s.addWatches(ctx, watcher); err != nil && ctx.Err() == nil {
				s.opts.Log("Watching: " + err.Error())
			}
		}
	}
}

func (s *Server) rebuildAndReport(ctx context.Context) {
	start := time.Now()
	err := s.rebuild(ctx)
	switch {
	case err == nil:
		s.opts.Log(fmt.Sprintf("Rebuilt in %.1f s.", time.Since(start).Seconds()))
	case ctx.Err() == nil:
		s.broadcaster.publishError(err)
		s.opts.Log(err.Error() + "\nStill serving the last good build.")
	}
}

// triggersRebuild ignores editors' temporary files, and this command's own log.
func triggersRebuild(event fsnotify.Event) bool {
	name := filepath.Base(event.Name)
	for _, suffix := range []string{"~", "_test.go", ".log", ".out"} {
		if strings.HasSuffix(name, suffix) {
			return false
		}
	}
	return event.Op != fsnotify.Chmod && !strings.HasPrefix(name, ".")
}

// addWatches watches the directories that the build reads.
func (s *Server) addWatches(ctx context.Context, watcher *fsnotify.Watcher) error {
	dirs, err := s.pkg.SourceDirs(ctx)
	webDirs, _ := s.pkg.WebDirs() // the build has reported any error
	for _, dir := range append(dirs, webDirs...) {
		err = errors.Join(err, watcher.Add(dir))
	}
	return err
}
