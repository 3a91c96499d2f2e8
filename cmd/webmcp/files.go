//go:build !js

package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/json/attachment"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
)

// A fileArgument is one --file flag.
type fileArgument struct {
	path     string // in the arguments, such as "attachments[0].file"
	fileName string
	isUsed   bool
}

type fileArguments []*fileArgument

var (
	argumentPath = regexp.MustCompile(`^[^.\[\]]+(\.[^.\[\]]+|\[\d+\])*$`)
	pathSegment  = regexp.MustCompile(`[^.\[\]]+|\[\d+\]`)
)

func (files *fileArguments) add(flag string) error {
	path, fileName, _ := strings.Cut(flag, "=")
	if !argumentPath.MatchString(path) || fileName == "" {
		return errors.New("expected PATH=FILE, such as photo=cat.png or attachments[0].file=report.pdf")
	}
	*files = append(*files, &fileArgument{path: path, fileName: fileName})
	return nil
}

// listPaths returns the absolute path of each file, or an error for one that does not exist.
func (files fileArguments) listPaths() ([]string, error) {
	paths := make([]string, len(files))
	for i, f := range files {
		info, err := os.Stat(f.fileName)
		if err != nil {
			return nil, fmt.Errorf("--file %s: %w", f.path, err)
		}
		if !info.Mode().IsRegular() {
			return nil, fmt.Errorf("--file %s: %s is not a regular file", f.path, f.fileName)
		}
		paths[i], err = filepath.Abs(f.fileName)
		if err != nil {
			return nil, err
		}
	}
	return paths, nil
}

// addTo returns arguments with a reference to each file whose path starts at a property
// of inputSchema, or to every file if isOnlyCall.
func (files fileArguments) addTo(arguments, inputSchema []byte, isOnlyCall bool) ([]byte, error) {
	if len(files) == 0 {
		return arguments, nil
	}
	root, err := jsontree.Parse(arguments, jsontree.DocumentDepth)
	if err != nil {
		return nil, err
	}
	schema, _ := jsontree.Parse(inputSchema, jsontree.DocumentDepth) // null if the tool has none
	for i, f := range files {
		segments := pathSegment.FindAllString(f.path, -1)
		if !isOnlyCall && schema.Get("properties").Get(segments[0]) == nil {
			continue
		}
		f.isUsed = true
		if err := insertValue(&root, segments, jsontree.Str(attachment.Reference(i))); err != nil {
			return nil, fmt.Errorf("--file %s: %w", f.path, err)
		}
	}
	return root.JSON(), nil
}

func (files fileArguments) checkUsed() error {
	for _, f := range files {
		if !f.isUsed {
			return fmt.Errorf("--file %s: none of the called tools has that parameter, so the calls ran without the file", f.path)
		}
	}
	return nil
}

// insertValue stores value at a path under node, and creates the containers that are null or missing.
func insertValue(node *jsontree.Value, segments []string, value jsontree.Value) error {
	if len(segments) == 0 {
		if node.Kind != jsontree.Null {
			return errors.New("the arguments already have a value there")
		}
		node.Become(value)
		return nil
	}
	segment := segments[0]
	container := jsontree.Obj()
	if segment[0] == '[' {
		container = jsontree.List()
	}
	if node.Kind == jsontree.Null {
		node.Become(container)
	}
	if node.Kind != container.Kind {
		return fmt.Errorf("%s needs a JSON %v, and the arguments have %v", segment, container.Kind, node.Kind)
	}
	if node.Kind == jsontree.Object {
		if node.Get(segment) == nil {
			node.Set(segment, jsontree.Value{})
		}
		return insertValue(node.Get(segment), segments[1:], value)
	}
	index, err := strconv.Atoi(strings.Trim(segment, "[]"))
	if err != nil || index > len(node.Items) {
		return fmt.Errorf("the next index of the array is %d, got %s", len(node.Items), segment)
	}
	if index == len(node.Items) {
		node.Items = append(node.Items, jsontree.Value{})
	}
	return insertValue(&node.Items[index], segments[1:], value)
}
