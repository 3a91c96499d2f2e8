package diagnostic

import "strings"

// Fold reduces a name to what max_price, max-price and MaxPrice share.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || r == ' ' {
			return -1
		}
		return r
	}, strings.ToLower(name))
}

// Nearest returns the known name that word is likeliest a misspelling of, or "".
func Nearest(word string, known []string) string {
	if len(word) > 128 {
		return ""
	}
	word = Fold(word)
	best, bestDistance := "", 2+len(word)/6
	for _, name := range known {
		if d := editDistance(word, Fold(name)); d < bestDistance {
			best, bestDistance = name, d
		}
	}
	return best
}

// editDistance counts the insertions, deletions, replacements and swaps of
// neighbours that turn a into b.
func editDistance(a, b string) int {
	width := len(b) + 1
	cost := make([]int, (len(a)+1)*width)
	for at := range cost {
		i, j := at/width, at%width
		if i == 0 || j == 0 {
			cost[at] = i + j
			continue
		}
		c := cost[at-width-1]
		if a[i-1] != b[j-1] {
			c = 1 + min(c, cost[at-1], cost[at-width])
		}
		if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
			c = min(c, cost[at-2*width-2]+1)
		}
		cost[at] = c
	}
	return cost[len(cost)-1]
}
