package wasm_exec

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"reflect"
)

// largeFileSize is the size above which a file is not hashed for each request.
const largeFileSize = 128 << 10

// A file is an open file of the site.
type file struct {
	io.Closer
	name    string
	info    fs.FileInfo
	content io.ReadSeeker
	version string // empty until getVersion has run
}

func openFile(site fs.FS, name string) (*file, error) {
	opened, err := site.Open(name)
	if err != nil {
		return nil, err
	}
	info, err := opened.Stat()
	content, canSeek := opened.(io.ReadSeeker)
	if err == nil && !canSeek { // as in a zip archive
		var data []byte
		data, err = io.ReadAll(opened)
		content = bytes.NewReader(data)
	}
	if err != nil {
		_ = opened.Close()
		return nil, err
	}
	return &file{Closer: opened, name: name, info: info, content: content}, nil
}

func (f *file) isLarge() bool { return f.info.Size() > largeFileSize }

// hasModTime reports whether the modification time is real. An embedded file has
// none, and reproducible container images date every file to 1970 or 1980.
func (f *file) hasModTime() bool { return f.info.ModTime().Year() > 2000 }

// copyTo writes the whole content to w, whatever the current offset.
func (f *file) copyTo(w io.Writer) error {
	if _, err := f.content.Seek(0, io.SeekStart); err != nil {
		return err
	}
	_, err := io.Copy(w, f.content)
	return err
}

func (f *file) readAll() ([]byte, error) {
	var content bytes.Buffer
	err := f.copyTo(&content)
	return content.Bytes(), err
}

// getVersion returns a string that changes when the content does.
func (f *file) getVersion() (version string, err error) {
	switch {
	case f.version != "":
	case !f.isLarge():
		f.version, err = f.computeHash()
	case f.hasModTime():
		f.version = f.formatSizeAndTime()
	default:
		f.version, err = f.getCachedHash()
	}
	return f.version, err
}

func (f *file) formatSizeAndTime() string {
	return fmt.Sprintf("%x-%x", f.info.Size(), f.info.ModTime().UnixNano())
}

func (f *file) computeHash() (string, error) {
	hash := sha256.New()
	if err := f.copyTo(hash); err != nil {
		return "", err
	}
	return fmt.Sprintf("%.12x", hash.Sum(nil)), nil
}

type hashedFile struct {
	info fs.FileInfo
	hash string
}

var fileHashes cache[hashedFile]

func (f *file) getCachedHash() (string, error) {
	key := f.name + " " + f.formatSizeAndTime()
	cached, err := fileHashes.get(key, func() (hashedFile, error) {
		hash, err := f.computeHash()
		return hashedFile{f.info, hash}, err
	})
	if err != nil || isSameFile(cached.info, f.info) {
		return cached.hash, err
	}
	fileHashes.delete(key)
	return f.computeHash()
}

// isSameFile compares files on disk, and embedded files, whose FileInfo is a pointer to the file.
func isSameFile(a, b fs.FileInfo) bool {
	return os.SameFile(a, b) || reflect.TypeOf(a).Kind() == reflect.Pointer && a == b
}
