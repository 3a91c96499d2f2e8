package validate

import (
	"errors"

	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
)

// The limits on a call's arguments.
const (
	MaxBytes = 4 << 20
	MaxDepth = 64
	// MaxMemory bounds the memory that they take once parsed, repaired, given their defaults
	// and decoded. A module's memory never shrinks.
	MaxMemory = 48 << 20
)

// ErrMemory rejects arguments past [MaxMemory].
var ErrMemory = errors.New("the decoded arguments would exceed the limit of 48 MiB of memory; send fewer values")

const tooDeep = "nested deeper than the limit of 64 levels"

// Size rejects arguments of more than [MaxBytes].
func Size(bytes int) error {
	if bytes > MaxBytes {
		return errors.New("the arguments are over the limit of 4 MiB (4194304 bytes); send less")
	}
	return nil
}

// A budget holds the resources that a validation may still use.
type budget struct {
	steps  int // values to visit
	memory int // bytes
}

// reserveCopy subtracts the size of a copy of v from b.memory, and reports whether it fits.
func (b *budget) reserveCopy(v jsontree.Node) bool {
	b.memory -= v.Count() * jsontree.CopySize
	return b.memory >= 0
}

func (b *budget) checkLimits() error {
	switch {
	case b.memory < 0:
		return ErrMemory
	case b.steps < 0:
		return errors.New("the value exceeds the step limit for validation against this schema; send a simpler value")
	}
	return nil
}
