package generate

import (
	"go/token"
	"go/types"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestDescriptionsHaveNoGoNames(t *testing.T) {
	pkg := types.NewPackage("example.com/shop", "shop")
	for _, name := range []string{"CartItem", "CartSummary", "Order", "SKUList", "searchInput"} {
		pkg.Scope().Insert(types.NewTypeName(token.NoPos, pkg, name, nil))
	}
	for _, c := range []struct{ name, comment, expected string }{
		{"CartItem", "A CartItem is a variant and its quantity.", "A variant and its quantity."},
		{"CartItem", "CartItem represents one line of a CartSummary.", "One line of a cart summary."},
		{"CartItem", "A CartItem pairs a variant with a quantity.", "A cart item pairs a variant with a quantity."},
		{"Order", "An Order lists CartItems. CartItems never change.", "An order lists cart items. Cart items never change."},
		{"searchInput", "searchInput selects from a [SKUList], by [time.Time].", "Search input selects from a SKU list, by time."},
		{"Details", "Details are the buyer and the address.", "The buyer and the address."},
		{"MaxPrice", "MaxPrice is the highest price, in cents.", "The highest price, in cents."},
		{"Filter", "Filter is searchInput without paging.", "Search input without paging."},
		{"ID", "ID of the order.", "ID of the order."},
		{"Method", "Shipping is free with PayPal; see rows[Index].", "Shipping is free with PayPal; see rows[Index]."},
		{"Note", "", ""},
	} {
		assert.Equal(t, c.expected, removeGoNames(c.comment, c.name, pkg))
	}
}
