// Package callid generates and validates call IDs.
package callid

import (
	"math/rand/v2"
	"strings"
)

const alphabet = "abcdefghijklmnopqrstuvwxyz0123456789"

// New returns an ID of 128 random bits and more. The generator is ChaCha8, which
// the system seeds; crypto/rand would add to the download.
func New() string {
	id := make([]byte, 25)
	for i := range id {
		id[i] = alphabet[rand.IntN(len(alphabet))]
	}
	return string(id)
}

// Form describes the IDs that a client may choose.
const Form = `16 to 64 of the characters A-Z, a-z, 0-9, "_" and "-"`

// IsValid reports whether id has the [Form].
func IsValid(id string) bool {
	const characters = alphabet + "ABCDEFGHIJKLMNOPQRSTUVWXYZ_-"
	return len(id) >= 16 && len(id) <= 64 && strings.Trim(id, characters) == ""
}
