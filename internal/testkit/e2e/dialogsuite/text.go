//go:build e2e && !js

package dialogsuite

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
)

func showsTextAsTextAndIsAccessible(t *testing.T, open Opener) {
	const markup = `<img src=x onerror="alert(1)"><b>Pay</b>`
	p := At(t, open(t)).Ask(Question{Title: markup, Message: markup, Approve: markup})
	assert.Equal(t, markup, p.JS(`document.getElementById($().getAttribute("aria-labelledby")).textContent`))
	assert.Equal(t, markup, p.JS(`document.getElementById($().getAttribute("aria-describedby")).textContent`))
	assert.Equal(t, "true", p.JS(`document.activeElement === $("-decline")`))
	assert.Equal(t, "null", p.JS(`$().querySelector("img")`))
	assert.Equal(t, "12px", p.JS(`getComputedStyle($()).borderRadius`))

	p.JS(`void document.adoptedStyleSheets.unshift(new CSSStyleSheet())`)
	p.JS(`document.adoptedStyleSheets[0].replaceSync("dialog{border-radius:0}")`)
	assert.Equal(t, "0px", p.JS(`getComputedStyle($()).borderRadius`), "any rule of the page wins")

	p.ClickOn("-approve", Late, 1)
	assert.Equal(t, "approved "+markup, p.Answers(1))
	assert.Equal(t, "null", p.JS(`document.querySelector("dialog")`))
}

// inSight reports whether a click on the top of a part would reach it.
const inSight = `((part) => {
	const box = $(part).getBoundingClientRect();
	return $(part).scrollTop === 0 && document.elementFromPoint(box.x + box.width / 2, box.y + 8) === $(part);
})(%s)`

func opensAtTheQuestion(t *testing.T, open Opener) {
	long := strings.Repeat("1 x Gopher mug, $12.00\n", 200)
	for name, q := range map[string]Question{
		"a long message": {Title: "Pay?", Message: long},
		"all of it long": {Title: long, Message: long, Approve: long},
	} {
		t.Run(name, func(t *testing.T) {
			p := At(t, open(t).Do(chromedp.EmulateViewport(360, 480))).Ask(q)
			for _, part := range []string{"-title", "-message", "-decline", "-approve"} {
				assert.Equal(t, "true", p.JS(inSight, part), part)
			}
			p.ClickOn("-approve", Late, 1)
			assert.Contains(t, p.Answers(1), "approved")
		})
	}
}

// leftToRight gives the ASCII characters of a part in the order in which they are drawn.
const leftToRight = `((text) => {
	const left = (index) => {
		const range = new Range();
		range.setStart(text, index);
		range.setEnd(text, index + 1);
		return range.getBoundingClientRect().left;
	};
	const characters = [...text.data.matchAll(/[!-~]/g)];
	return characters.sort((a, b) => left(a.index) - left(b.index)).join("");
})($(%s).firstChild)`

func textCannotReorderText(t *testing.T, open Opener) {
	p := At(t, open(t))
	for i, name := range []string{"\u202e", "\u202b", "\u2067", "\u2069\u202e", "\u200f", "\u061c", "\u05d3\u05df", "\u0639\u0644\u064a"} {
		text := "To " + name + " 12 - 50 $ ok"
		p.Ask(Question{Title: text, Message: text, Approve: text})
		for _, part := range []string{"-title", "-message", "-approve"} {
			assert.Equal(t, "To12-50$ok", p.JS(leftToRight, part), "%+q in %s", name, part)
		}
		p.ClickOn("-decline", Late, 1)
		p.Answers(i + 1)
	}

	const hebrew = "\u05e9\u05dc\u05dd 12 \u05e9\u05e7\u05dc \u0645\u06cc\u200c\u0634\u0648\u062f"
	p.JS(`document.dir = "rtl"`)
	p.Ask(Question{Title: hebrew})
	assert.Equal(t, hebrew, p.JS(`$("-title").textContent`), "a right-to-left page keeps its text as it is")
}

func textCannotHideText(t *testing.T, open Opener) {
	p := At(t, open(t))
	for i, filler := range []string{"\n", " \r\n", "\u00a0", "\u3000\n", "\u2800", "\u3164\n"} {
		p.Ask(Question{Title: "Pay?", Message: "To Bob" + strings.Repeat(filler, 2000) + "$500"})
		assert.Equal(t, "true", p.JS(`$("-message").scrollHeight < 100`), "%+q pushes the amount out of sight", filler)
		p.ClickOn("-decline", Late, 1)
		p.Answers(i + 1)
	}

	const ordinary = "Vie\u0323\u0302t \U0001f469\u200d\U0001f4bb\n1 x mug\n\nTotal: $12"
	p.Ask(Question{Title: "B" + strings.Repeat("\u030d", 200), Message: ordinary})
	assert.Equal(t, "true", p.JS(`$("-title").textContent.length <= 5`), "a tower of accents would cover other lines")
	assert.Equal(t, ordinary, p.JS(`$("-message").textContent`))
}

// Turbo and htmx copy the body, and put the copy back when the person goes back.
func aCopyInAPageCacheIsNotShown(t *testing.T, open Opener) {
	p := At(t, open(t)).Ask(Question{Title: "A"})
	p.JS(`document.body.replaceWith(document.body.cloneNode(true))`)
	assert.Equal(t, "declined", p.Answers(1))
	assert.Equal(t, "false", p.JS(`document.querySelector("dialog").checkVisibility()`))
	p.Ask(Question{Title: "B"})
	assert.Equal(t, "1", p.JS(`document.querySelectorAll("dialog").length`))
}
