package handler

// A Ref points to a Handler, and has nothing that another package can name.
// webmcp.Handler embeds one, so that the packages beside webmcp reach the
// Handler through [Of] while the public type stays opaque.
type Ref struct{ handler *Handler }

// NewRef returns a Ref to h.
func NewRef(h *Handler) Ref { return Ref{h} }

func (r Ref) get() *Handler { return r.handler }

// Of returns the Handler behind a webmcp.Handler, or nil if it is the zero value.
func Of(holder interface{ get() *Handler }) *Handler { return holder.get() }

func (r *Ref) set(h *Handler) { r.handler = h }

// Put makes a *webmcp.Handler refer to h.
func Put(holder interface{ set(*Handler) }, h *Handler) { holder.set(h) }
