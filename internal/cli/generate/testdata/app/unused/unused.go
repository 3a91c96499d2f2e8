// Package unused is for tools in other modules.
package unused

// A Parcel is sent.
type Parcel struct{}
