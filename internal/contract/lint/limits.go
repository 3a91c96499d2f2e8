package lint

import (
	"fmt"
	"unicode/utf8"

	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
)

// The specification's soft maximums, in code points. Agents are advised to drop a tool that exceeds one.
const (
	maxToolDescription   = 750
	maxSchemaDescription = 500
	maxEnumTotal         = 1000
	maxString            = 128 // a title, an identifier, or any other string of a schema
)

func (l *linter) checkSoftMaximum(subject string, length, maximum int) {
	if length > maximum {
		const format = "%s has %d characters, and agents may drop a tool above the specification's soft maximum of %d"
		l.warn(fmt.Sprintf(format, subject, length, maximum), "shorten it")
	}
}

// checkText checks a title or a description.
func (l *linter) checkText(subject, text string, maximum int) {
	l.checkSoftMaximum(subject, utf8.RuneCountInString(text), maximum)
	if r, found := findInvisibleRune(text); found {
		l.warn(fmt.Sprintf("%s has the invisible character %U, which a model reads and a person does not see", subject, r), "remove it")
	}
}

// checkSchemaStrings checks every string of a schema. direction is "input" or "output".
func (l *linter) checkSchemaStrings(direction string, text []byte) {
	root, _ := jsontree.Parse(text, jsontree.DocumentDepth) // null if it is not JSON
	l.checkNodeStrings(direction, "", &root)
}

func (l *linter) checkNodeStrings(direction, path string, node *jsontree.Value) {
	location := "the " + direction + " schema"
	if path != "" {
		location = direction + " " + path
	}
	for _, member := range node.Children() {
		subject := "the " + member.Key + " of " + location
		switch member.Key {
		case "description":
			l.checkText(subject, member.Content(), maxSchemaDescription)
		case "title":
			l.checkText(subject, member.Content(), maxString)
		case "enum":
			longest, total := measureStrings(&member)
			l.checkSoftMaximum("a value in "+subject, longest, maxString)
			l.checkSoftMaximum(subject, total, maxEnumTotal)
		case "const", "default", "examples", "pattern", "format", "required", "$ref", "contentEncoding", "contentMediaType":
			longest, _ := measureStrings(&member)
			l.checkSoftMaximum(subject, longest, maxString)
		}
	}
	schematree.Subschemas(node, func(keyword string, sub *jsontree.Value) {
		subPath := path
		switch keyword {
		case "properties", "patternProperties", "$defs", "definitions":
			subPath = joinPath(path, sub.Key)
			l.checkSoftMaximum("the name of "+direction+" "+subPath, utf8.RuneCountInString(sub.Key), maxString)
		case "items", "prefixItems", "additionalProperties":
			subPath += "[]"
		}
		l.checkNodeStrings(direction, subPath, sub)
	})
}

// measureStrings returns the length of the longest scalar or key in v, and the total length of the scalars.
func measureStrings(v *jsontree.Value) (longest, total int) {
	total = utf8.RuneCountInString(v.Text)
	longest = total
	for i := range v.Items {
		itemLongest, itemTotal := measureStrings(&v.Items[i])
		longest = max(longest, itemLongest, utf8.RuneCountInString(v.Items[i].Key))
		total += itemTotal
	}
	return longest, total
}
