// Package remote runs tools on the site's Go server, and lists them on its pages.
//
// The server mounts a [Handler] behind its own middleware:
//
//	handler, err := remote.NewHandler(search, addToCart, cancelOrder)
//	mux.Handle("/tools", sessions(handler))
//
// A page then needs one tag, and no WebAssembly:
//
//	<script src="/tools?script&page=product" async></script>
//
// A page that has a module can call [SyncTools] instead. Either way,
// calls are sent with the visitor's cookies, so they run as the signed-in user, and
// [webmcp.Confirm] and [webmcp.Navigate] act on the page.
//
// Any other client can use plain JSON at the same URL. GET gives tools.json. POST
// with ?tool=NAME takes the arguments and gives {"tool": NAME, "result": …}, with
// the result or the failure object.
package remote
