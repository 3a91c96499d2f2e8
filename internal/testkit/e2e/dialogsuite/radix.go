//go:build e2e && !js

package dialogsuite

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/evanw/esbuild/pkg/api"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// radixPage renders an open Radix Dialog, which closes on Escape and on a click outside it.
const radixPage = `
	import { createElement as h } from "react";
	import { createRoot } from "react-dom/client";
	import { Content, Overlay, Portal, Root, Title } from "@radix-ui/react-dialog";

	const content = h(Content, { id: "radix" }, h(Title, null, "Cart"), h("button", null, "Close"));
	const container = document.body.appendChild(document.createElement("div"));
	createRoot(container).render(h(Root, { defaultOpen: true }, h(Portal, null, h(Overlay), content)));`

func worksOverARadixDialog(t *testing.T, open Opener) {
	bundle := api.Build(api.BuildOptions{
		Stdin:            &api.StdinOptions{Contents: radixPage, ResolveDir: "../../../.ci"},
		Bundle:           true,
		MinifyWhitespace: true,
		Define:           map[string]string{"process.env.NODE_ENV": `"production"`},
	})
	require.Empty(t, bundle.Errors)
	p := At(t, open(t))
	p.Do(chromedp.Evaluate(string(bundle.OutputFiles[0].Contents), nil))
	p.Until(`document.body.style.pointerEvents === "none"`)

	p.Ask(pay)
	p.ClickOn("-approve", Late, 1)
	assert.Equal(t, "approved Pay", p.Answers(1))
	p.Ask(pay)
	p.press(kb.Escape, Late)
	assert.Equal(t, "approved Pay,declined", p.Answers(2))
	assert.Equal(t, "open", p.JS(`document.querySelector("#radix")?.dataset.state`))

	p.press(kb.Escape, 3*Late)
	p.Until(`!document.querySelector("#radix")`)
}
