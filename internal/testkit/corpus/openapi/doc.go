// Package openapi tests package webmcp/openapi with modules that the product must not depend on:
// a huma API on chi, and kin-openapi as an independent validator of requests.
package openapi
