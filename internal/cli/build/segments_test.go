package build

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestJoinSegments(t *testing.T) {
	t.Parallel()
	const header, custom = "\x00asm\x01\x00\x00\x00", "\x00\x02\x01n"
	module := func(data string) []byte { return []byte(header + "\x0b" + string(byte(len(data))) + data + custom) }
	// Out of order: "c" at 69, "ab" at 64, which needs a second byte for its sign, and "d" far away.
	split := module("\x03" + "\x00\x41\xc5\x00\x0b\x01c" + "\x00\x41\xc0\x00\x0b\x02ab" + "\x00\x41\x80\x80\x01\x0b\x01d")
	joined := module("\x02" + "\x00\x41\xc0\x00\x0b\x06ab\x00\x00\x00c" + "\x00\x41\x80\x80\x01\x0b\x01d")
	assert.Equal(t, joined, joinSegments(split))

	for name, other := range map[string][]byte{
		"overlapping": module("\x02" + "\x00\x41\x01\x0b\x02ab" + "\x00\x41\x02\x0b\x01c"),
		"passive":     module("\x01" + "\x01\x01a"),
		"cut short":   split[:20],
	} {
		assert.Equal(t, other, joinSegments(other), name)
	}
}
