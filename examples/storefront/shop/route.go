package shop

// The views of the page.
const (
	BrowseView   = "browse"
	SearchView   = "search"
	ProductView  = "product"
	CartView     = "cart"
	CheckoutView = "checkout"
	OrdersView   = "orders"
	PoliciesView = "policies"
)

// A Route identifies a page of the shop.
type Route struct {
	View    string
	Subject string // a query, or the ID of a collection, a product, a variant or an order
	Sort    Sort   // of a collection
}

// Route returns the current route. It rewrites a URL that redirects, so that a
// later change to the cart does not return the visitor to it.
func (s *Shop) Route() Route {
	requested := s.page.Route()
	route := s.State().resolve(requested)
	if route != requested {
		s.page.Redirect(route)
	}
	return route
}

// resolve returns the route that route redirects to, or route itself.
func (st *State) resolve(route Route) Route {
	if p := FindProduct(route.Subject); p != nil && route.View == ProductView {
		return Route{View: ProductView, Subject: st.DefaultVariant(p).ID}
	}
	switch {
	case route.View != CheckoutView || route.Subject != "": // the subject of a receipt is its order
		return route
	case st.findJustPlaced() != nil:
		return Route{View: CheckoutView, Subject: st.findJustPlaced().ID}
	case len(st.Lines()) == 0:
		return Route{View: CartView}
	}
	return route
}

// Navigate opens route and renders it.
func (s *Shop) Navigate(route Route) {
	s.page.Navigate(s.State().resolve(route))
	s.page.Refresh()
}

// IsAtCheckout reports whether the page shows the checkout or a receipt.
func (s *Shop) IsAtCheckout() bool {
	route := s.Route()
	return route.View == CheckoutView && (route.Subject == "" || s.State().FindOrder(route.Subject) != nil)
}

// selectedVariant returns the variant that is selected on the page, or nil.
func (s *Shop) selectedVariant() *Variant {
	route := s.Route()
	if route.View != ProductView {
		return nil
	}
	return FindVariant(route.Subject)
}
