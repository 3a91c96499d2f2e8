package examples

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	codeBlock   = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")
	codeSpan    = regexp.MustCompile("`[^`\n]*`")
	link        = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
	indentation = regexp.MustCompile(`(?m)^\t+`)
)

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// assertCodeIsFrom requires each of the page's blocks in those languages to be part of a file under dir.
func assertCodeIsFrom(t *testing.T, page, dir string, languages ...string) {
	var sources string
	require.NoError(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			sources += indentation.ReplaceAllString(read(t, path), "")
		}
		return err
	}))
	var seen []string
	for _, block := range codeBlock.FindAllStringSubmatch(read(t, page), -1) {
		language, code := block[1], block[2]
		if !slices.Contains(languages, language) {
			continue
		}
		seen = append(seen, language)
		if !strings.Contains(sources, indentation.ReplaceAllString(code, "")) {
			t.Errorf("%s shows code that is not in %s:\n%s", page, dir, code)
		}
	}
	assert.Subset(t, seen, languages)
}

func TestTheGuideShowsItsExample(t *testing.T) {
	assertCodeIsFrom(t, "../docs/guide.md", "guide", "go")
}

func TestTheRecipesShowTheirExamples(t *testing.T) {
	assertCodeIsFrom(t, "../docs/recipes.md", "recipes", "go", "js", "ts")
}

// prose returns a page without its blocks of code.
func prose(t *testing.T, page string) string {
	return codeBlock.ReplaceAllString(read(t, page), "")
}

// anchors returns those that GitHub gives to a page's headings.
func anchors(t *testing.T, page string) []string {
	var names []string
	for _, match := range heading.FindAllStringSubmatch(prose(t, page), -1) {
		words := punctuation.ReplaceAllString(strings.ToLower(match[1]), "")
		names = append(names, strings.ReplaceAll(words, " ", "-"))
	}
	return names
}

func TestLinksLeadSomewhere(t *testing.T) {
	pages, err := filepath.Glob("../docs/*.md")
	require.NoError(t, err)
	require.NotEmpty(t, pages)
	for _, page := range append(pages, "../README.md", "../CHANGELOG.md") {
		for _, match := range link.FindAllStringSubmatch(codeSpan.ReplaceAllString(prose(t, page), ""), -1) {
			target := match[1]
			if strings.Contains(target, "://") {
				continue
			}
			file, anchor, hasAnchor := strings.Cut(target, "#")
			path := page
			if file != "" {
				path = filepath.Join(filepath.Dir(page), file)
			}
			if _, err := os.Stat(path); err != nil {
				t.Errorf("%s links to %s, which does not exist", page, target)
			} else if hasAnchor && !slices.Contains(anchors(t, path), anchor) {
				t.Errorf("%s links to %s, which has no such heading", page, target)
			}
		}
	}
}
