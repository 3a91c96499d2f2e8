//go:build !js

package main

import (
	"net/http"
	"net/http/httptest"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/webmcp/fetch"
	"github.com/webmcpgo/webmcp-go/webmcp/webmcptest"
)

// postForm returns the page that the form leads to.
func postForm(t *testing.T, visitor testing.TB, path string, form fetch.Form) string {
	t.Helper()
	response, err := fetch.Post[fetch.Response](visitor.Context(), path, form)
	require.NoError(t, err)
	return string(response.Body)
}

func getPage(t *testing.T, visitor testing.TB, path string) string {
	t.Helper()
	response, err := fetch.Get[fetch.Response](visitor.Context(), path)
	require.NoError(t, err)
	return string(response.Body)
}

func findMatch(t *testing.T, pattern, text string) string {
	t.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(text)
	require.NotNil(t, match, text)
	return match[1]
}

func createToken(t *testing.T, visitor testing.TB) (secret string) {
	t.Helper()
	return findMatch(t, `Bearer (\w+)`, postForm(t, visitor, "/connect", fetch.Form{}))
}

func requestWithToken(site http.Handler, method, path, secret string) (status int) {
	request := httptest.NewRequest(method, path, nil)
	request.Header.Set("Authorization", "Bearer "+secret)
	recorder := httptest.NewRecorder()
	site.ServeHTTP(recorder, request)
	return recorder.Code
}

func isAccepted(site http.Handler, secret string) bool {
	return requestWithToken(site, "GET", "/mcp", secret) != http.StatusUnauthorized
}

func TestSignOutRevokesTheSessionsTokens(t *testing.T) {
	t.Parallel()
	site := newTestSite(t, newStore())
	laptop, phone := signIn(t, site, "ada"), signIn(t, site, "ada")
	laptopToken, phoneToken := createToken(t, laptop), createToken(t, phone)
	require.True(t, isAccepted(site, laptopToken))

	postForm(t, laptop, "/sign-out", fetch.Form{})
	assert.False(t, isAccepted(site, laptopToken))
	assert.True(t, isAccepted(site, phoneToken))

	postForm(t, phone, "/sign-in", fetch.Form{"name": {"grace"}})
	assert.False(t, isAccepted(site, phoneToken), "signing in as another user ends the session too")
}

func TestOnlyTheOwnerListsAndRevokesAToken(t *testing.T) {
	t.Parallel()
	site := newTestSite(t, newStore())
	ada, grace := signIn(t, site, "ada"), signIn(t, site, "grace")
	secret := createToken(t, ada)
	list := getPage(t, ada, "/connect")
	assert.NotContains(t, list, secret, "a secret is shown once")
	id := findMatch(t, `name="id" value="(\w+)"`, list)

	assert.NotContains(t, postForm(t, grace, "/revoke", fetch.Form{"id": {id}}), id)
	assert.True(t, isAccepted(site, secret))
	assert.Contains(t, postForm(t, signIn(t, site, "ada"), "/revoke", fetch.Form{"id": {id}}), "No tokens")
	assert.False(t, isAccepted(site, secret))
}

func TestATokenCannotCreateAnother(t *testing.T) {
	t.Parallel()
	s := newStore()
	site := newTestSite(t, s)
	assert.Equal(t, http.StatusSeeOther, requestWithToken(site, "POST", "/connect", createToken(t, signIn(t, site, "ada"))))
	assert.Len(t, s.tokens, 1)
}

func TestUnknownPathsGetAPage(t *testing.T) {
	t.Parallel()
	site := newTestSite(t, newStore())
	for _, path := range []string{"/products/zeppelin", "/web/", "/web", "/web/other.css", "/pages.html", "/sign-out"} {
		recorder := httptest.NewRecorder()
		site.ServeHTTP(recorder, httptest.NewRequest("GET", path, nil))
		assert.Equal(t, http.StatusNotFound, recorder.Code, path)
		assert.Contains(t, recorder.Body.String(), "<h1>Page not found</h1>", path)
	}
}

func TestTheSignInPageSaysWhyItIsShown(t *testing.T) {
	t.Parallel()
	visitor := webmcptest.WithBackend(t, newTestSite(t, newStore()))
	assert.Contains(t, getPage(t, visitor, "/connect"), "you have not signed in")
	assert.Contains(t, postForm(t, visitor, "/sign-in", fetch.Form{"name": {"   "}}), "Enter a name")
}

func TestSearchIgnoresSpacesCaseAndWordOrder(t *testing.T) {
	t.Parallel()
	visitor := webmcptest.WithBackend(t, newTestSite(t, newStore()))
	for _, query := range []string{" cap ", "CAP  wool"} {
		found, err := webmcptest.Call[[]product](visitor, webmcptest.Visit(visitor, "/").Tool("search_products"), searchInput{query})
		require.NoError(t, err)
		assert.Equal(t, []product{{"cap", "Wool cap", 22}}, found, query)
	}
}
