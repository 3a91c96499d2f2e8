package shop

import (
	"slices"
	"strings"
	"unicode"
)

// Search returns the products that match a word of query, best first. A blank query matches every product.
func Search(query string) []*Product {
	if strings.TrimSpace(query) == "" {
		return slices.Clone(Catalog)
	}
	terms := tokenize(query)
	return rankByScore(Catalog, func(p *Product) int {
		text := p.Description + " " + string(p.Collection)
		for _, v := range p.Variants {
			text += " " + v.Label()
		}
		return 3*scoreWords(terms, tokenize(p.Title)) + scoreWords(terms, tokenize(text))
	})
}

// rankByScore returns the items whose score is positive, highest first.
func rankByScore[T any](items []*T, score func(*T) int) (found []*T) {
	scores := map[*T]int{}
	for _, item := range items {
		scores[item] = score(item)
		if scores[item] > 0 {
			found = append(found, item)
		}
	}
	slices.SortStableFunc(found, func(a, b *T) int { return scores[b] - scores[a] })
	return found
}

// scoreWords scores a term that equals a word above one that is part of a word.
// Spaces are optional on either side: "tea pot" finds "teapot", and "350ml" finds "350 ml".
func scoreWords(terms, words []string) (score int) {
	const partScore, wordScore = 1, 2
	for _, term := range terms {
		switch {
		case slices.Contains(words, term) || slices.Contains(joinPairs(words), term):
			score += wordScore
		case slices.ContainsFunc(words, func(word string) bool { return isPartOf(term, word) }):
			score += partScore
		}
	}
	for _, pair := range joinPairs(terms) {
		if slices.Contains(words, pair) {
			score += 2 * wordScore
		}
	}
	return score
}

// isPartOf accepts a term of one or two letters only at the start of word.
func isPartOf(term, word string) bool {
	if len(term) <= 2 {
		return strings.HasPrefix(word, term)
	}
	return strings.Contains(word, term)
}

// joinPairs concatenates each word with the next.
func joinPairs(words []string) (joined []string) {
	for i := 1; i < len(words); i++ {
		joined = append(joined, words[i-1]+words[i])
	}
	return joined
}

var stopWords = strings.Fields(`a an and are as at be by can do does for how i if in is it me my of on or s
	that the to we what with you your`)

// tokenize returns the lowercase words of text, without a plural's "s". It drops stop
// words, unless one is the whole text: "can" is also the start of "candle".
func tokenize(text string) (tokens []string) {
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	words := strings.FieldsFunc(strings.ToLower(text), isSeparator)
	if len(words) == 1 && slices.Contains(stopWords, words[0]) {
		return words
	}
	for _, word := range words {
		if !slices.Contains(stopWords, word) {
			tokens = append(tokens, strings.TrimSuffix(word, "s"))
		}
	}
	return tokens
}
