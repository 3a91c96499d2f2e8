package build

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/gofrs/flock"
)

// lockName exists while a build writes to its directory. The lock is released when
// the process exits, so a file that a killed build left blocks nothing.
const lockName = ".webmcp-build.lock"

// lockDirectory waits until no other build is writing to dir.
func lockDirectory(dir string) (unlock func(), err error) {
	path := filepath.Join(dir, lockName)
	for {
		lock := flock.New(path, flock.SetPermissions(0o666))
		if err := lock.Lock(); err != nil {
			return nil, fmt.Errorf("cannot lock %s: %w", dir, err)
		}
		// The previous holder may have removed the file while this build waited for it.
		current, err := isCurrent(lock)
		if current {
			return func() { releaseLock(lock) }, nil
		}
		if err := errors.Join(err, lock.Unlock()); err != nil {
			return nil, err
		}
	}
}

func isCurrent(lock *flock.Flock) (bool, error) {
	held, err := lock.Stat()
	if err != nil {
		return false, err
	}
	named, err := os.Stat(lock.Path())
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return err == nil && os.SameFile(held, named), err
}

func releaseLock(lock *flock.Flock) {
	if runtime.GOOS == "windows" { // Windows cannot remove an open file, so never one that another build has locked
		_ = lock.Unlock()
		_ = os.Remove(lock.Path())
		return
	}
	_ = os.Remove(lock.Path())
	_ = lock.Unlock()
}
