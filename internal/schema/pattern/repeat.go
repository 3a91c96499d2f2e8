package pattern

import (
	"strconv"
	"strings"
)

const (
	// maxRepeat is package regexp's limit on a repeat count, and on the product of nested counts.
	maxRepeat = 1000
	// maxExpandedSize limits the terms of a pattern with its repeats expanded. Package regexp compiles each to an instruction.
	maxExpandedSize = 300_000
	// maxTextLength is the size limit of a call's arguments. No text reaches a higher repeat count.
	maxTextLength = 4 << 20
	unbounded     = -1
)

// formatCounts returns the quantifier for minCount to maxCount repeats, which ECMAScript and RE2 write alike.
func formatCounts(minCount, maxCount int) string {
	switch maxCount {
	case minCount:
		return "{" + strconv.Itoa(minCount) + "}"
	case unbounded:
		return "{" + strconv.Itoa(minCount) + ",}"
	}
	return "{" + strconv.Itoa(minCount) + "," + strconv.Itoa(maxCount) + "}"
}

// expandRepeat returns an RE2 expression for minCount to maxCount repeats of atom, with no count above chunkSize.
//
// The optional repeats are blocks that halve in length, so about one thread of the matcher is alive in each block.
// Blocks of equal length would keep a thread alive for each possible offset.
func expandRepeat(atom string, minCount, maxCount, chunkSize int) string {
	repeatExactly := func(count int) string {
		chunks := strings.Repeat(atom+"{"+strconv.Itoa(chunkSize)+"}", count/chunkSize)
		if count%chunkSize == 0 {
			return chunks
		}
		return chunks + atom + "{" + strconv.Itoa(count%chunkSize) + "}"
	}
	expression := repeatExactly(minCount)
	if maxCount == unbounded {
		return expression + atom + "*"
	}
	for remaining := maxCount - minCount; remaining > 0; remaining /= 2 {
		expression += "(?:" + repeatExactly(remaining-remaining/2) + ")?"
	}
	return expression
}
