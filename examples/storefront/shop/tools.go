package shop

import "github.com/webmcpgo/webmcp-go/webmcp"

// A tool that can navigate is not read-only. A result is untrusted if it can hold free text that
// the shop's code did not write: product copy, reviews, policies, or what was typed at checkout.
var (
	readsUntrusted    = webmcp.Annotations{ReadOnlyHint: true, UntrustedContentHint: true}
	modifiesUntrusted = webmcp.Annotations{ModifiesHint: true, UntrustedContentHint: true}
	modifiesTrusted   = webmcp.Annotations{ModifiesHint: true, TrustedContentHint: true}
	consequential     = webmcp.Annotations{ConsequentialHint: true, UntrustedContentHint: true}
)

type noInput struct{}

// StorefrontTools are the tools outside checkout.
func (s *Shop) StorefrontTools() []webmcp.Tool {
	return []webmcp.Tool{{
		Name: "search_catalog", Title: "Search the catalogue", Annotations: readsUntrusted,
		Handler: webmcp.Func(s.searchCatalog),
		Description: "Find, sort and filter products, without changing the page. Without a query it covers the whole catalogue. " +
			"Prices are in cents. Each product's default_variant_id can go straight to update_cart; for other colors and sizes use get_product.",
	}, {
		Name: "browse_store", Title: "Browse collections", Annotations: modifiesUntrusted,
		Handler: webmcp.Func(s.browseStore),
		Description: "List a collection's products, sorted and paged, or all products and the collections. " +
			"It can also open the list on the page. To look for something by name use search_catalog.",
	}, {
		Name: "get_product", Title: "Get a product", Annotations: modifiesUntrusted,
		Handler: webmcp.Func(s.getProduct),
		Description: "Get a product's description, reviews and variants, with the color, size, price, stock and ID of each. " +
			"Without an ID it describes the product on the page, and says which variant the shopper has chosen.",
	}, {
		Name: "show_variant", Title: "Show a variant", Annotations: modifiesTrusted,
		Handler: webmcp.Func(s.showVariant),
		Description: "Open a product's page with one variant chosen, for the shopper to look at. " +
			"The cart is left alone; to buy it use update_cart.",
	}, {
		Name: "get_cart", Title: "Get the cart", Annotations: readsUntrusted,
		Handler:     webmcp.Func(s.getCart),
		Description: "Get the cart's lines and subtotal, in cents. Shipping and discounts are added at checkout.",
	}, {
		Name: "update_cart", Title: "Update the cart", Annotations: modifiesUntrusted,
		Handler: webmcp.Func(s.updateCart),
		Description: "Set the quantities of up to 10 variants in the cart, leaving other lines alone. If one change fails, none is made. " +
			"To remove everything use cancel_cart.",
	}, {
		Name: "cancel_cart", Title: "Empty the cart", Annotations: modifiesTrusted,
		Handler:     webmcp.Func(s.cancelCart),
		Description: "Remove everything from the cart. Past orders are left alone. To remove one line use update_cart with a quantity of 0.",
	}, {
		Name: "proceed_to_checkout", Title: "Go to checkout", Annotations: modifiesUntrusted,
		Handler: webmcp.Func(s.proceedToCheckout),
		Description: "Go to checkout with a cart that has items. Nothing is bought yet. " +
			"The checkout tools then replace these, so list the tools again.",
	}, {
		Name: "manage_orders", Title: "Show past orders", Annotations: modifiesUntrusted,
		Handler: webmcp.Func(s.manageOrders),
		Description: "Open the order history, and list the ten latest orders with their lines. " +
			"An order cannot be canceled or changed once it is placed.",
	}, {
		Name: "search_shop_policies_and_faqs", Title: "Search policies", Annotations: readsUntrusted,
		Handler: webmcp.Func(searchPolicies),
		Description: "Answer questions about shipping, returns, cancellation, privacy, payment and care from the shop's own policies. " +
			"For products use search_catalog.",
	}}
}

// CheckoutTools are the tools during checkout, with a payment method chosen.
func (s *Shop) CheckoutTools(method PaymentMethod) []webmcp.Tool {
	return []webmcp.Tool{{
		Name: "get_checkout", Title: "Get the checkout", Annotations: readsUntrusted,
		Handler: webmcp.Func(s.getCheckout),
		Description: "Get the checkout's status, details, total and what it still needs or, once the order is placed, its receipt. " +
			"For the lines use get_order_summary.",
	}, {
		Name: "update_checkout", Title: "Update the checkout", Annotations: modifiesUntrusted,
		Handler: webmcp.Func(s.updateCheckout),
		Description: "Set the buyer, the address, the delivery speed or discount codes. What is left out stays as it is. " +
			"The result's messages say what is still missing or wrong.",
	}, {
		Name: "get_order_summary", Title: "Get the order summary", Annotations: readsUntrusted,
		Handler:     webmcp.Func(s.getOrderSummary),
		Description: "Get the lines, discount, shipping, total, address and payment, to show the buyer before complete_checkout.",
	}, {
		Name: "select_payment_method", Title: "Choose how to pay", Annotations: modifiesUntrusted,
		Handler:     webmcp.Func(s.selectPaymentMethod),
		Description: "Choose a simulated payment method. It decides the fields of fill_payment_form, so list the tools again afterwards.",
	}, {
		Name: "fill_payment_form", Title: "Fill the payment form", Annotations: modifiesUntrusted,
		Handler: s.newPaymentHandler(method),
		Description: "Fill the form for the chosen method, " + string(method) + ". Payment is simulated: never send a card number. " +
			"Nothing is paid until complete_checkout.",
	}, {
		Name: "complete_checkout", Title: "Place the order", Annotations: consequential,
		Handler: webmcp.Func(s.completeCheckout),
		Description: "Place the order, once the checkout is ready and the buyer has agreed to its total. " +
			"The page asks the buyer to approve, which may take two minutes. An order cannot be canceled. " +
			"A repeat places nothing: once the order is placed, it returns the receipt.",
	}, {
		Name: "navigate_to_storefront", Title: "Leave checkout", Annotations: modifiesUntrusted,
		Handler: webmcp.Func(s.navigateToStorefront),
		Description: "Leave checkout to shop or to change the cart, keeping what is filled in. " +
			"The storefront tools then replace these, so list the tools again.",
	}}
}
