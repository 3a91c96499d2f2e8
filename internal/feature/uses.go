package feature

import "reflect"

// The uses of the library that decide what a lean module needs. Package probe
// knows each by the name of its first field.
type (
	// UsesFunc is for webmcp.Func.
	UsesFunc[In, Out any] struct {
		FuncIn  *In
		FuncOut *Out
	}
	// UsesCodec is for webmcp.WithCodec.
	UsesCodec[T, Wire any] struct {
		CodecType *T
		CodecWire *Wire
	}
	// UsesTypeSchema is for webmcp.WithTypeSchema.
	UsesTypeSchema[T any] struct{ GivenType *T }
	// UsesInputEdits is for webmcp.WithInput.
	UsesInputEdits struct{ InputEdits bool }
	// UsesOutputEdits is for webmcp.WithOutput.
	UsesOutputEdits struct{ OutputEdits bool }
	// UsesRawSchemas is for handlers whose schemas are given as JSON.
	UsesRawSchemas struct{ RawSchemas bool }
)

var mentioned reflect.Type //nolint:unused // storing the type is what keeps it

// Mention makes the linker list the type *Use if the program can reach this
// call, whether or not it ever runs. Call it only if [Probing].
func Mention[Use any]() { mentioned = reflect.TypeFor[*Use]() }
