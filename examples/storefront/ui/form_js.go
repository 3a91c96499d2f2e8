package ui

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/webmcpgo/webmcp-go/examples/storefront/shop"
)

// reviewMillis is the time that the user gets to notice a change that they did not make.
const reviewMillis = 1000

// A form is the checkout's view state.
type form struct {
	drafts    map[string]*draft // by the field's name
	attempted bool              // the user has pressed Pay, so empty fields are marked as invalid

	// What was last rendered.
	stored      map[string]string
	lines       []shop.Line
	total       shop.Cents
	fieldErrors []shop.FieldError

	payableAt float64 // Pay rejects a click with an earlier time stamp
}

// A draft is a field as the user typed it, which the shop may normalize or reject.
// It stays on screen until an agent or another tab changes the field.
type draft struct {
	text  string
	done  bool   // the save has finished
	saved string // the field's stored value after that save
	err   error
}

// onFieldInput queues the save of a checkout field. It does not block.
func (a *app) onFieldInput(name, text string) {
	d := &draft{text: text}
	a.mu.Lock()
	if a.form.drafts == nil {
		a.form.drafts = map[string]*draft{}
	}
	a.form.drafts[name] = d
	a.mu.Unlock()
	a.actions.enqueue(func() {
		a.Alert("")
		err := a.saveField(name, text)
		if errors.Is(err, shop.ErrCardNumber) {
			_ = a.saveField(name, "") // or an order could use the field's previous value
		}
		saved := getFieldValues(a.shop.State().Checkout)[name]
		a.update(func() { *d = draft{text: text, done: true, saved: saved, err: err} })
	})
}

// saveField stores one field. Inputs have the names that the tools use.
func (a *app) saveField(name, text string) (err error) {
	var u shop.DetailsUpdate
	switch name {
	case "name":
		u.Name = &text
	case "email":
		u.Email = &text
	case "street":
		u.Street = &text
	case "city":
		u.City = &text
	case "region":
		u.Region = &text
	case "postal_code":
		u.PostalCode = &text
	case "country":
		u.Country = new(shop.Country(text))
	case "delivery":
		u.Delivery = new(shop.DeliverySpeed(text))
	case "discount_codes":
		u.DiscountCodes = new(strings.Split(text, ","))
	default:
		_, err = a.shop.FillPayment(map[string]string{name: text})
		return err
	}
	_, err = a.shop.UpdateDetails(u)
	return err
}

// getFieldValues returns the stored value of each field, by name.
func getFieldValues(c shop.Checkout) map[string]string {
	byName := map[string]string{
		"name": c.Name, "email": c.Email, "street": c.Street, "city": c.City, "region": c.Region,
		"postal_code": c.PostalCode, "country": string(c.Country), "delivery": string(cmp.Or(c.Delivery, shop.Standard)),
		"discount_codes": strings.Join(c.DiscountCodes, ", "),
	}
	for _, field := range c.Payment.Form().Fields {
		byName[field.Name] = c.Payment.Values[field.Name]
	}
	return byName
}

// syncState updates the form from st, which is about to be rendered.
func (f *form) syncState(st *shop.State) {
	stored := getFieldValues(st.Checkout)
	for name, d := range f.drafts {
		value, exists := stored[name]
		if !exists || d.done && value != d.saved {
			delete(f.drafts, name)
		}
	}
	purchase := st.Purchase()
	changedByOthers := !slices.Equal(purchase.Lines, f.lines)
	for name, value := range stored {
		if f.drafts[name] == nil && value != f.stored[name] {
			changedByOthers = true
		}
	}
	switch {
	case changedByOthers:
		f.delayPayment(nowMillis() + reviewMillis)
	case purchase.Total != f.total: // the user's own change needs only to be on screen
		f.delayPayment(nowMillis())
	}
	f.stored, f.lines, f.total, f.fieldErrors = stored, purchase.Lines, purchase.Total, st.Validate()
}

func (f *form) delayPayment(until float64) { f.payableAt = max(f.payableAt, until) }

// acceptsClick reports whether a click on Pay is late enough. An early click
// restarts the delay, or the second half of a double click could pay.
func (f *form) acceptsClick(timeStamp float64) bool {
	if timeStamp < f.payableAt {
		f.delayPayment(timeStamp + reviewMillis)
		return false
	}
	return true
}

// pay places the order that is on screen, if the user has had time to see it.
func (a *app) pay(clickedAt float64) error {
	a.update(func() { a.form.attempted = true })
	if invalid := document.Call("querySelector", "#main [aria-invalid]"); !invalid.IsNull() {
		invalid.Call("focus")
		invalid.Call("scrollIntoView", map[string]any{"block": "center"})
		return nil
	}
	a.mu.Lock()
	total := a.form.total
	accepted := a.form.acceptsClick(clickedAt)
	a.mu.Unlock()
	if !accepted {
		a.Alert("No order was placed: it had only just changed. The total is " + total.String() + ". Check it, and pay again.")
		return nil
	}
	approved := func(shop.Purchase) error { return nil } // by the user's own click
	_, _, err := a.shop.PlaceOrder(context.Background(), total, approved)
	return err
}
