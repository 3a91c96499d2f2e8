//go:build !js

package browser

import (
	"fmt"
	"os"
	"path/filepath"
)

// profileGitignore is the .gitignore of a profile that this package made, and so marks it.
const profileGitignore = "# A Chrome profile of the webmcp command. It holds sessions, so it is not for committing.\n*\n"

// prepareProfile makes the directory if necessary, and returns its full path and the flags for it.
func prepareProfile(dir string) (abs string, flags []string, err error) {
	abs, err = filepath.Abs(dir)
	if err != nil {
		return "", nil, err
	}
	if err := os.MkdirAll(abs, 0o700); err != nil {
		return "", nil, err
	}
	entries, err := os.ReadDir(abs)
	if err != nil {
		return "", nil, err
	}
	gitignorePath := filepath.Join(abs, ".gitignore")
	if len(entries) == 0 {
		if err := os.WriteFile(gitignorePath, []byte(profileGitignore), 0o666); err != nil {
			return "", nil, err
		}
	}
	if text, _ := os.ReadFile(gitignorePath); string(text) == profileGitignore {
		// Many sites sign in with a cookie that has no expiry, which Chrome keeps only
		// when it restores a session. Without these files, it restores no tabs with it.
		return abs, []string{"--restore-last-session"}, os.RemoveAll(filepath.Join(abs, "Default", "Sessions"))
	}
	if _, err := os.Stat(filepath.Join(abs, "Local State")); err != nil {
		return "", nil, fmt.Errorf("%s has other files, and is not a Chrome profile; name a new or empty directory", dir)
	}
	return abs, nil, nil
}
