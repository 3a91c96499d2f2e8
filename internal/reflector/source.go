package reflector

import (
	"sync"

	"github.com/webmcpgo/webmcp-go/internal/call/handler"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
)

// Source reflects schemas on demand.
var Source = &handler.Source{Schema: reflectSchema, Describes: hasSchemaHook}

// cache holds the schemas that depend on nothing but their type, by its shape.
var cache sync.Map

func reflectSchema(root *typeinfo.Shape, sets handler.Sets, opts *handler.Options) (*handler.Schema, error) {
	verifyOptions := opts.VerifyOptions(root, sets)
	finish := func() (*handler.Schema, error) { return handler.Finish(root, Draft(root, opts.Given), verifyOptions) }
	if opts.Given != nil || opts.Codecs != nil || verifyOptions.Edits != nil {
		return finish()
	}
	if cached, ok := cache.Load(root); ok {
		return cached.(*handler.Schema), nil
	}
	schema, err := finish()
	if err == nil && !schema.RanUserCode && Hooked(root) == nil {
		cache.Store(root, schema)
	}
	return schema, err
}
