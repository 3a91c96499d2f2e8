package ui

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/webmcpgo/webmcp-go/examples/storefront/dom"
	"github.com/webmcpgo/webmcp-go/examples/storefront/shop"
)

// findCollectionTitle returns "" for an unknown ID.
func findCollectionTitle(id string) string {
	for _, c := range shop.Collections {
		if string(c.ID) == id {
			return c.Title
		}
	}
	return ""
}

func renderIllustration(v *shop.Variant) *node {
	return e("svg.art."+v.Color, attrs{"viewBox": "0 0 100 100", "aria-hidden": "true"},
		e("use", attrs{"href": "art.svg#" + v.Product.SymbolID}))
}

func renderBrowse(intro *node, route shop.Route, st *shop.State) *node {
	products := st.SortProducts(shop.Browse(shop.Category(route.Subject)), route.Sort)
	sort := e("select", attrs{"name": "sort", "value": string(cmp.Or(route.Sort, shop.Featured))},
		renderOption(shop.Featured, "Featured"),
		renderOption(shop.PriceLow, "Price, low to high"),
		renderOption(shop.PriceHigh, "Price, high to low"),
		renderOption(shop.ByTitle, "Name"))
	return e("section", intro,
		e("div.toolbar", e("p.muted", formatCount(len(products), "product")), e("label", "Sort ", sort)),
		renderGrid(products, st))
}

func renderResults(heading, query string, st *shop.State) *node {
	found := shop.Search(query)
	return e("section", e("h1", heading), e("p.muted", formatCount(len(found), "product")), renderGrid(found, st),
		dom.If(len(found) == 0, renderHomeLink()))
}

func renderGrid(products []*shop.Product, st *shop.State) *node {
	return e("ul.grid", dom.Each(products, func(p *shop.Product) *node {
		v := st.DefaultVariant(p)
		price := v.Price.String()
		if st.RemainingStock(v) == 0 {
			price += " · Sold out"
		}
		return e("li", attrs{"data-key": p.ID},
			renderLink("a", shop.Route{View: shop.ProductView, Subject: p.ID},
				renderIllustration(v), e("span.name", p.Title), e("span.muted", price)))
	}))
}

func renderProduct(selected *shop.Variant, st *shop.State) *node {
	p, remaining := selected.Product, st.RemainingStock(selected)
	stock := "In stock"
	if remaining == 0 {
		stock = "Sold out"
	} else if remaining <= 5 {
		stock = "Only " + strconv.Itoa(remaining) + " left"
	}
	choice := func(v shop.Variant) *node {
		radio := e("input", attrs{"type": "radio", "name": "variant", "value": v.ID, "checked": v.ID == selected.ID})
		return e("label", attrs{"data-sold-out": st.RemainingStock(&v) == 0}, radio, e("span.swatch."+v.Color), v.Label())
	}
	return e("article.product", renderIllustration(selected), e("div",
		e("h1", p.Title), e("p.price", selected.Price), e("p", p.Description),
		e("fieldset.choices", e("legend", "Choose one"), dom.Each(p.Variants, choice)),
		e("p.muted", stock),
		renderButton("button.primary", "add", selected.ID, attrs{"disabled": remaining == 0}, "Add to cart"),
		e("h2", "Reviews"), dom.If(len(p.Reviews) == 0, e("p.muted", "None yet.")), dom.Each(p.Reviews, renderReview)))
}

func renderReview(r shop.Review) *node {
	stars := strings.Repeat("★", r.Stars) + strings.Repeat("☆", 5-r.Stars)
	return e("blockquote", e("span.stars", attrs{"role": "img", "aria-label": strconv.Itoa(r.Stars) + " of 5 stars"}, stars), e("p", r.Text))
}
