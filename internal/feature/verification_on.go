//go:build !webmcp_lean || webmcp_verification

package feature

// Verification says that a schema may be finished at run time, by package verify.
const Verification = true
