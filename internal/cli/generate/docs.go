package generate

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/doc/comment"
	"go/types"
	"reflect"
	"regexp"
	"strings"
)

// A doc is one entry of the map that WebMCPDocs returns: see package reflector.
type doc struct{ key, text string }

// docsOf returns the doc comments of a type that is a struct, or holds anonymous ones.
func (p *program) docsOf(t *types.TypeName) (docs []doc) {
	if _, isStruct := t.Type().Underlying().(*types.Struct); isStruct {
		if text := removeGoNames(plainText(p.typeComment(t)), t.Name(), t.Pkg()); text != "" {
			docs = append(docs, doc{"", text})
		}
	}
	return append(docs, p.fieldDocs(t.Type().Underlying(), "")...)
}

func (p *program) typeComment(t *types.TypeName) *ast.CommentGroup {
	spec := enclosing[*ast.TypeSpec](p, t.Pos())
	if declaration := enclosing[*ast.GenDecl](p, t.Pos()); spec.Doc == nil && len(declaration.Specs) == 1 {
		return declaration.Doc
	}
	return spec.Doc
}

// fieldDocs returns those of the anonymous struct that t is or holds.
func (p *program) fieldDocs(t types.Type, prefix string) (docs []doc) {
	if outer, ok := types.Unalias(t).(container); ok {
		return p.fieldDocs(outer.Elem(), prefix)
	}
	s, ok := types.Unalias(t).(*types.Struct)
	for i := 0; ok && i < s.NumFields(); i++ {
		if !isInJSON(s, i) {
			continue
		}
		field := s.Field(i)
		tag := reflect.StructTag(s.Tag(i))
		isTagged := tag.Get("jsonschema_description") != "" || tag.Get("doc") != ""
		if text := p.fieldText(field); text != "" && !isTagged {
			docs = append(docs, doc{prefix + field.Name(), text})
		}
		docs = append(docs, p.fieldDocs(field.Type(), prefix+field.Name()+".")...)
	}
	return docs
}

// fieldText returns the comment above a field, or else the one beside it.
func (p *program) fieldText(field *types.Var) string {
	declared := enclosing[*ast.Field](p, field.Pos())
	return removeGoNames(cmp.Or(plainText(declared.Doc), plainText(declared.Comment)), field.Name(), field.Pkg())
}

// notForAgents matches a marker line such as "+optional", and a note to developers up to the end of its paragraph.
var notForAgents = regexp.MustCompile(`(?m)^(\+[a-z]\S*|nolint\b.*|(TODO|FIXME|BUG)[:(].*(\n.+)*)$\n?`)

// plainText returns a comment with each paragraph on one line.
func plainText(group *ast.CommentGroup) string {
	var parser comment.Parser
	printer := comment.Printer{TextWidth: -1}
	text := notForAgents.ReplaceAllString(group.Text(), "")
	return strings.TrimSpace(string(printer.Text(parser.Parse(text))))
}

func docsMethod(t *types.TypeName, docs []doc) string {
	var source strings.Builder
	fmt.Fprintf(&source, "// WebMCPDocs gives the doc comments of %s to its schemas.\n", t.Name())
	fmt.Fprintf(&source, "func (*%s) WebMCPDocs() (any, map[string]string) {\n", receiverType(t))
	fmt.Fprintf(&source, "return (*%s)(nil), map[string]string{\n", receiverType(t))
	for _, d := range docs {
		fmt.Fprintf(&source, "%q: %q,\n", d.key, d.text)
	}
	source.WriteString("}\n}\n")
	return source.String()
}

// receiverType formats a type with its parameters.
func receiverType(t *types.TypeName) string {
	var names []string
	for i := range typeParameters(t).Len() {
		names = append(names, fmt.Sprint("Param", i+1))
	}
	if names == nil {
		return t.Name()
	}
	return t.Name() + "[" + strings.Join(names, ", ") + "]"
}
