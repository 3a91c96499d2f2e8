package webmcp

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/call/descriptor"
	"github.com/webmcpgo/webmcp-go/internal/call/handler"
	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
)

// A Tool is one thing that an agent can do on the page.
type Tool struct {
	// Name is 1 to 128 of the characters A-Z, a-z, 0-9, "_", "-" and ".".
	Name string
	// Title is a name to show to people. It is optional.
	Title string
	// Description tells a model what the tool does and when to pick it.
	Description string
	// Annotations are hints to the agent.
	Annotations Annotations
	// ExposedTo lists other origins, such as "https://partner.example", whose
	// frames in this page may list and call the tool. An origin has no path.
	ExposedTo []string
	// ComposedUnder lists the origins that may embed this page in a frame while
	// the browser's agent uses the tool. Every ancestor of another origin must be
	// listed; "*" alone allows any. Only hosts with window.toolManager check it.
	ComposedUnder []string
	// Handler runs the tool. [Func] and [RawFunc] make one.
	Handler Handler
	// Middleware wraps every call, the first outermost.
	Middleware []Middleware
}

// Annotations are hints about a tool. Nothing enforces them. An agent may treat
// a tool with no effect hint as consequential, and ask before each call; it may
// treat a result with no content hint as untrusted.
type Annotations struct {
	// ReadOnlyHint says that the tool changes nothing, not even the page shown.
	ReadOnlyHint bool
	// UntrustedContentHint says that results hold text from others, such as reviews.
	UntrustedContentHint bool
	// ConsequentialHint says that the effect is significant or cannot be undone.
	// It overrides ReadOnlyHint. The handler should also call [Confirm].
	ConsequentialHint bool
	// Debugging says that the tool is for developers, not for visitors.
	Debugging bool
	// ModifiesHint says that the tool makes a change that is easy to undo, such
	// as adding to a cart. It excludes ReadOnlyHint and ConsequentialHint.
	ModifiesHint bool
	// TrustedContentHint says that the site vouches for all the text in results.
	// It excludes UntrustedContentHint.
	TrustedContentHint bool
}

// validate rejects hints that contradict each other.
func (a Annotations) validate() error {
	switch {
	case a.ModifiesHint && a.ReadOnlyHint:
		return errors.New("ModifiesHint contradicts ReadOnlyHint; set only one")
	case a.ModifiesHint && a.ConsequentialHint:
		return errors.New("ModifiesHint, for changes that are easy to undo, contradicts ConsequentialHint; set only one")
	case a.TrustedContentHint && a.UntrustedContentHint:
		return errors.New("TrustedContentHint contradicts UntrustedContentHint; set only one")
	}
	return nil
}

// Manifest returns the tools.json that describes the tools, sorted by name, or
// their definition errors. It works on any platform, and equal tools give equal
// bytes.
func Manifest(tools ...Tool) ([]byte, error) {
	defs, err := define(tools)
	if err != nil {
		return nil, err
	}
	descriptors := make([]descriptor.Descriptor, len(defs))
	for i, def := range defs {
		descriptors[i] = def.descriptor
	}
	return descriptor.WriteList(descriptors), nil
}

// A definition is a checked tool that its author can no longer change.
type definition struct {
	Tool
	descriptor descriptor.Descriptor
	published  string // the descriptor's JSON
}

// define checks all the tools, and reports every one that is wrong.
func define(tools []Tool) ([]*definition, error) {
	defs := make([]*definition, len(tools))
	seen := make(map[string]bool, len(tools))
	var errs []error
	for i, t := range tools {
		err := t.validate()
		if err == nil && seen[t.Name] {
			err = toolError(t.Name, diagnostic.Wrap("two of the tools have this name, so ", ErrNameTaken))
		}
		seen[t.Name] = true
		if err != nil {
			errs = append(errs, err)
			continue
		}
		t.ExposedTo = slices.Clone(t.ExposedTo)
		t.ComposedUnder = slices.Clone(t.ComposedUnder)
		t.Middleware = slices.Clone(t.Middleware)
		def := &definition{Tool: t}
		def.descriptor = handler.Of(t.Handler).Describe(
			t.Name, t.Title, t.Description, descriptor.Hints(t.Annotations), t.ExposedTo, t.ComposedUnder)
		def.published = string(def.descriptor.JSON())
		defs[i] = def
	}
	return defs, errors.Join(errs...)
}

func toolError(name string, err error) error {
	return diagnostic.Wrap("webmcp: tool "+diagnostic.QuoteWhole(name)+": ", err)
}

func (t *Tool) validate() error {
	var err error
	switch h := handler.Of(t.Handler); {
	case !isToolName(t.Name):
		err = errors.New(`the name must be 1 to 128 of the characters A-Z, a-z, 0-9, "_", "-" and "."`)
	case strings.TrimSpace(t.Description) == "":
		err = errors.New("the description is blank; say what the tool does and when to use it")
	case h == nil:
		err = errors.New("the Handler is missing; set it with webmcp.Func or webmcp.RawFunc")
	case h.Err != nil:
		err = h.Err
	case slices.ContainsFunc(t.Middleware, func(m Middleware) bool { return m == nil }):
		err = errors.New("a Middleware is nil; remove it")
	default:
		err = cmp.Or(t.Annotations.validate(), validateOrigins("ExposedTo", t.ExposedTo), validateComposedUnder(t.ComposedUnder))
	}
	if err != nil {
		return toolError(t.Name, err)
	}
	return nil
}

func isToolName(name string) bool {
	const characters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-."
	return name != "" && len(name) <= 128 && strings.Trim(name, characters) == ""
}
