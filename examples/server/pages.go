//go:build !js

package main

import (
	"cmp"
	"embed"
	"html/template"
	"log"
	"net/http"
)

//go:embed pages.html web
var files embed.FS

var templates = template.Must(template.ParseFS(files, "pages.html"))

type pages struct{ store *store }

func addPages(mux *http.ServeMux, s *store) {
	p := pages{s}
	mux.Handle("GET /web/style.css", http.FileServerFS(files))
	mux.Handle("GET /web/refresh.js", http.FileServerFS(files))
	mux.HandleFunc("GET /{$}", p.showHome)
	mux.HandleFunc("GET /products/{id}", p.showProduct)
	mux.HandleFunc("GET /orders", p.requireSignIn(p.showOrders))
	mux.HandleFunc("GET /connect", p.requireSignIn(p.showTokens))
	mux.HandleFunc("POST /connect", p.requireSignIn(p.createToken))
	mux.HandleFunc("POST /revoke", p.requireSignIn(p.revokeToken))
	mux.HandleFunc("GET /sign-in", p.showSignIn)
	mux.HandleFunc("POST /sign-in", p.signIn)
	mux.HandleFunc("POST /sign-out", p.signOut)
	mux.HandleFunc("/", showNotFound)
}

func (p pages) showHome(w http.ResponseWriter, r *http.Request) {
	render(w, r, view{Page: "home", Title: "Products", Content: p.store.searchProducts("")})
}

func (p pages) showProduct(w http.ResponseWriter, r *http.Request) {
	product, found := p.store.findProduct(r.PathValue("id"))
	if !found {
		showNotFound(w, r)
		return
	}
	render(w, r, view{Page: "product", Title: product.Name, Content: product})
}

func (p pages) showOrders(w http.ResponseWriter, r *http.Request) {
	render(w, r, view{Page: "orders", Title: "Orders", Content: p.store.listOrders(userFromContext(r.Context()))})
}

func showNotFound(w http.ResponseWriter, r *http.Request) {
	render(w, r, view{Page: "not-found", Title: "Page not found", status: http.StatusNotFound})
}

// A view is the data of a template in pages.html.
type view struct {
	Page               string // the template's name, which also selects the page's tools
	Title, Alert, User string
	Content            any

	status int // 200 if zero
}

func render(w http.ResponseWriter, r *http.Request, v view) {
	v.User = userFromContext(r.Context())
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", "default-src 'self'; img-src data:; frame-ancestors 'self'")
	w.Header().Set("Cache-Control", "no-store") // with no-cache, Back would show the previous user's page
	w.WriteHeader(cmp.Or(v.status, http.StatusOK))
	if err := templates.ExecuteTemplate(w, v.Page, v); err != nil {
		log.Print(err)
	}
}
