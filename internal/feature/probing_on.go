//go:build webmcp_probe

package feature

// Probing says that the module is built only to be asked for its schemas.
const Probing = true
