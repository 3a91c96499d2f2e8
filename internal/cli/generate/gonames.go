package generate

import (
	"go/types"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	// definitionLead matches the start of a conventional doc comment, up to the definition: "A CartItem is ".
	definitionLead = regexp.MustCompile(`^(?:An? |The )?(\w+) (?:is|are|holds?|contains?|represents?|describes?|defines?|specif(?:y|ies)) `)
	// subjectLead matches the first word of a comment after any article.
	subjectLead = regexp.MustCompile(`^(An? |The )?(\w+)`)
	// identifier matches a doc link such as [model.CartItem], or a word.
	identifier = regexp.MustCompile(`\B\[\*?(?:\w+\.)*([A-Z]\w*)\]|\w+`)
	// camelCaseBoundary matches the two positions at which a word starts in "cartItem" and "SKUList".
	camelCaseBoundary = regexp.MustCompile(`([a-z0-9])([A-Z])|([A-Z])([A-Z][a-z]{2})`)
)

// removeGoNames rewrites the doc comment of the type or field called name for an agent, which cannot see Go names.
// "A CartItem is one line of a CartSummary." becomes "One line of a cart summary."
func removeGoNames(text, name string, pkg *types.Package) string {
	if lead := definitionLead.FindStringSubmatch(text); lead != nil && lead[1] == name {
		text = capitalizeUnlessTypeName(text[len(lead[0]):], pkg)
	} else if lead := subjectLead.FindStringSubmatch(text); lead != nil && lead[2] == name {
		text = capitalizeUnlessTypeName(lead[1]+splitWords(name)+text[len(lead[0]):], pkg)
	}
	isSentenceStart := func(index int) bool {
		return index == 0 || strings.HasSuffix(text[:index], ". ") || text[index-1] == '\n'
	}
	var result strings.Builder
	end := 0
	for _, match := range identifier.FindAllStringSubmatchIndex(text, -1) {
		word, isLink := text[match[0]:match[1]], match[2] >= 0
		if isLink {
			word = text[match[2]:match[3]]
		}
		if !isLink && !isCompoundTypeName(word, pkg) {
			continue
		}
		word = splitWords(word)
		if isSentenceStart(match[0]) {
			word = capitalized(word)
		}
		result.WriteString(text[end:match[0]] + word)
		end = match[1]
	}
	return result.String() + text[end:]
}

// capitalizeUnlessTypeName upper-cases the first letter of text, unless text starts with a type name, which must stay recognizable.
func capitalizeUnlessTypeName(text string, pkg *types.Package) string {
	if isCompoundTypeName(identifier.FindString(text), pkg) {
		return text
	}
	return capitalized(text)
}

func capitalized(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

// isCompoundTypeName reports whether word, or its singular, has several parts and names a type of pkg or of an import.
// A name of one part, such as Order, reads as an ordinary word.
func isCompoundTypeName(word string, pkg *types.Package) bool {
	if !camelCaseBoundary.MatchString(word) {
		return false
	}
	for _, visible := range append([]*types.Package{pkg}, pkg.Imports()...) {
		for _, name := range [...]string{word, strings.TrimSuffix(word, "s")} {
			if _, isType := visible.Scope().Lookup(name).(*types.TypeName); isType {
				return true
			}
		}
	}
	return false
}

// splitWords turns "SKUListItem" into "SKU list item".
func splitWords(name string) string {
	words := strings.Fields(camelCaseBoundary.ReplaceAllString(name, "$1$3 $2$4"))
	for i, word := range words {
		if isAcronym := len(word) > 1 && unicode.IsUpper(rune(word[1])); !isAcronym {
			words[i] = strings.ToLower(word)
		}
	}
	return strings.Join(words, " ")
}
