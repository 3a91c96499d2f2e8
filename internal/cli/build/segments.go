package build

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"
)

// Go's linker splits a module's data into tens of thousands of segments, to leave
// out each run of eight zeros. That makes the file smaller and the download
// larger: zeros compress to nothing, and the segments' addresses hardly at all.

// maxGap is the longest run of zeros that is restored.
const maxGap = 4096

// The parts of WebAssembly's binary format that a data section needs.
const (
	headerSize       = 8
	dataSection      = 11
	dataCountSection = 12
	segmentStart     = "\x00\x41" // active, in memory 0; i32.const
	expressionEnd    = "\x0b"
)

type segment struct {
	address uint64
	data    []byte
}

// joinSegments returns a module that starts with the same memory. A module whose
// layout is not that of Go's linker is returned unchanged.
func joinSegments(module []byte) []byte {
	r := bytes.NewBuffer(module)
	out := slices.Clone(r.Next(headerSize))
	for r.Len() > 0 {
		id := r.Next(1)[0]
		body, ok := readVector(r)
		if ok && id == dataSection {
			body, ok = joinDataSection(body)
		}
		if !ok || id == dataCountSection {
			return module
		}
		out = append(out, id)
		out = appendVector(out, body)
	}
	return out
}

func joinDataSection(section []byte) (joinedSection []byte, ok bool) {
	r := bytes.NewBuffer(section)
	count, err := binary.ReadUvarint(r)
	var segments, joined []segment
	for range count {
		s, ok := readSegment(r)
		if !ok {
			return nil, false
		}
		segments = append(segments, s)
	}
	slices.SortFunc(segments, func(a, b segment) int { return cmp.Compare(a.address, b.address) })
	var end uint64
	for _, s := range segments {
		last := len(joined) - 1
		switch {
		case s.address < end:
			return nil, false
		case last < 0 || s.address-end > maxGap:
			joined = append(joined, segment{s.address, slices.Clone(s.data)})
		default:
			joined[last].data = append(joined[last].data, make([]byte, s.address-end)...)
			joined[last].data = append(joined[last].data, s.data...)
		}
		end = s.address + uint64(len(s.data))
	}
	return writeSegments(joined), err == nil
}

func readSegment(r *bytes.Buffer) (s segment, ok bool) {
	start := string(r.Next(len(segmentStart)))
	address, err := binary.ReadUvarint(r) // signed, but never negative
	end := string(r.Next(len(expressionEnd)))
	data, ok := readVector(r)
	return segment{address, data}, ok && err == nil && start == segmentStart && end == expressionEnd
}

func writeSegments(segments []segment) []byte {
	b := binary.AppendUvarint(nil, uint64(len(segments)))
	for _, s := range segments {
		b = append(b, segmentStart...)
		b = binary.AppendUvarint(b, s.address)
		if last := &b[len(b)-1]; *last&0x40 != 0 { // it would be read as the sign
			*last |= 0x80
			b = append(b, 0)
		}
		b = append(b, expressionEnd...)
		b = appendVector(b, s.data)
	}
	return b
}

func appendVector(b, data []byte) []byte {
	b = binary.AppendUvarint(b, uint64(len(data)))
	return append(b, data...)
}

// readVector reads a length, then that many bytes.
func readVector(r *bytes.Buffer) (data []byte, ok bool) {
	length, err := binary.ReadUvarint(r)
	if err != nil || length > uint64(r.Len()) {
		return nil, false
	}
	return r.Next(int(length)), true
}
