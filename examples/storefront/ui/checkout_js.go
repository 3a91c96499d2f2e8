package ui

import (
	"github.com/webmcpgo/webmcp-go/examples/storefront/dom"
	"github.com/webmcpgo/webmcp-go/examples/storefront/shop"
)

func renderCheckout(st *shop.State, f *form) *node {
	purchase := st.Purchase()
	f.syncState(st)
	pay := renderButton("button.primary", "pay", "", "Pay "+purchase.Total.String())
	return e("section.checkout", e("h1", "Checkout"),
		e("div", f.renderDelivery(), f.renderPayment(st.Checkout.Payment.Form())),
		e("div.card", e("h2", "Your order"), renderCharges(purchase), pay))
}

func (f *form) renderDelivery() *node {
	return e("fieldset.fields", e("legend", "Delivery"),
		f.renderText("Full name", "name", "name", 80),
		f.renderText("Email", "email", "email", 120),
		f.renderText("Street address", "street", "street-address", 120),
		f.renderText("City", "city", "address-level2", 80),
		f.renderText("State or region (optional)", "region", "address-level1", 80),
		f.renderText("Postal code", "postal_code", "postal-code", 12),
		f.renderChoice("Country", "country", "country",
			renderOption("", "Choose…"),
			renderOption(shop.US, "United States"), renderOption(shop.CA, "Canada"), renderOption(shop.GB, "United Kingdom")),
		f.renderChoice("Speed", "delivery", "off",
			renderOption(shop.Standard, shop.Standard.Title()), renderOption(shop.Express, shop.Express.Title())),
		f.renderText("Discount code", "discount_codes", "off", 64))
}

func (f *form) renderPayment(selected *shop.Method) []*node {
	method := func(m *shop.Method) *node {
		return e("label", e("input", attrs{"type": "radio", "name": "method", "value": string(m.ID), "checked": m == selected}), m.Title)
	}
	return []*node{
		e("fieldset.choices", e("legend", "Payment"),
			e("p.muted", "Payment is simulated. No card number is taken, and nothing is charged."),
			dom.Each(shop.Methods, method)),
		e("div.fields", attrs{"data-key": string(selected.ID)}, dom.Each(selected.Fields, f.renderPaymentField)),
	}
}

func (f *form) renderPaymentField(field shop.Field) *node {
	if field.Choices == nil {
		return f.renderText(field.Label, field.Name, "off", 80)
	}
	options := []*node{renderOption("", "Choose…")}
	for _, choice := range field.Choices {
		options = append(options, renderOption(choice, "One that "+choice))
	}
	return f.renderChoice(field.Label, field.Name, "off", options...)
}

func (f *form) renderText(label, name, autocomplete string, maxLength int) *node {
	return f.renderField(label, name, "input", attrs{"autocomplete": autocomplete, "maxlength": maxLength})
}

func (f *form) renderChoice(label, name, autocomplete string, options ...*node) *node {
	return f.renderField(label, name, "select", attrs{"autocomplete": autocomplete}, options)
}

func (f *form) renderField(label, name, tag string, parts ...any) *node {
	value, message := f.stored[name], ""
	if f.attempted || value != "" {
		message = f.findError(name)
	}
	deferred := !f.attempted // hides the message while the field has the focus
	if d := f.drafts[name]; d != nil {
		value = d.text
		if d.err != nil {
			message, deferred = d.err.Error(), false
		}
	}
	control := e(tag, append(parts, attrs{"id": name, "name": name, "value": value, "aria-invalid": message != ""})...)
	return e("label.field", attrs{"data-deferred": deferred}, label, control, e("span.problem", message))
}

func (f *form) findError(name string) string {
	for _, p := range f.fieldErrors {
		if p.Field == name {
			return p.Message
		}
	}
	return ""
}
