package probe

// Published holds the schemas that a program's handlers can publish. With it,
// "webmcp build" proves a tools.json stale.
type Published struct{ Inputs, Outputs SchemaSet }

// A SchemaSet holds the schemas of one direction.
type SchemaSet struct {
	Schemas []string
	// IsComplete reports that the program makes no other schema at run time.
	IsComplete bool
}
