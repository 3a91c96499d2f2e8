package yield

import "context"

// Context returns ctx with a Done and an Err that yield to the event loop.
// Outside a page it returns ctx.
func Context(ctx context.Context) context.Context {
	_, yields := ctx.(*pacedContext)
	p := getPacer()
	if yields || p == nil {
		return ctx
	}
	return &pacedContext{Context: ctx, pacer: p}
}

type pacedContext struct {
	context.Context
	pacer *pacer
}

func (c *pacedContext) Done() <-chan struct{} {
	c.pacer.poll()
	return c.Context.Done()
}

func (c *pacedContext) Err() error {
	c.pacer.poll()
	return c.Context.Err()
}
