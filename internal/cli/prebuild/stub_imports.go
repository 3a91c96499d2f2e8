package prebuild

import (
	"math"
	"slices"
	"strings"

	"github.com/tetratelabs/wazero/api"
)

// A stubBrowser stands in for the browser while packages are initialized. Every
// JavaScript value is one function, which has every property and returns itself.
type stubBrowser struct {
	output strings.Builder
	clock  uint64 // in nanoseconds
}

// anyFunction is how package syscall/js holds a reference to a function: a NaN, a type and an ID.
const anyFunction = (0x7FF80000|4)<<32 | 100

// handleImport does what Go's import of that name asks. The numbers are offsets into
// its frame, which follow from its signature in package runtime or syscall/js.
func (p *stubBrowser) handleImport(name string, f frame) {
	switch strings.TrimPrefix(name, "syscall/js.") {
	case "runtime.wasmWrite":
		p.output.WriteString(f.text(16))
	case "runtime.nanotime1":
		p.clock += 1000
		f.set(8, p.clock)
	case "runtime.walltime":
		f.set(8, 0)
		f.set(16, 0)
	case "valueGet":
		f.set(32, property(f.text(16)))
	case "stringVal", "valueIndex":
		f.set(24, anyFunction)
	case "valueCall":
		f.succeed(56, property(f.text(16)))
	case "valueInvoke", "valueNew":
		f.succeed(40, anyFunction)
	case "valueLength":
		f.set(16, 0)
	case "valuePrepareString":
		f.set(16, anyFunction)
		f.set(24, 0)
	case "copyBytesToGo", "copyBytesToJS":
		f.succeed(40, 0)
	}
}

// processNumbers are the members of process that give one. Loggers such as klog ask as they are initialized.
var processNumbers = []string{"pid", "ppid", "getuid", "geteuid", "getgid", "getegid"}

// property gives a member, or its result: a number for those that package syscall reads as one, such as O_RDWR.
func property(name string) uint64 {
	if strings.HasPrefix(name, "O_") || slices.Contains(processNumbers, name) {
		return math.Float64bits(-1)
	}
	return anyFunction
}

// A frame holds the arguments and results of an import, on Go's stack.
type frame struct {
	memory api.Memory
	start  uint32
}

func (f frame) set(offset uint32, value uint64) { f.memory.WriteUint64Le(f.start+offset, value) }

// succeed sets a result, and the boolean after it to true.
func (f frame) succeed(offset uint32, value uint64) {
	f.set(offset, value)
	f.memory.WriteByte(f.start+offset+8, 1)
}

// text reads the bytes that an address and a length describe.
func (f frame) text(offset uint32) string {
	address, _ := f.memory.ReadUint32Le(f.start + offset)
	length, _ := f.memory.ReadUint32Le(f.start + offset + 8)
	data, _ := f.memory.Read(address, length)
	return string(data)
}
