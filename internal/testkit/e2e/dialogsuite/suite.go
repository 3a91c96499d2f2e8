//go:build e2e && !js

package dialogsuite

import (
	"testing"

	"github.com/webmcpgo/webmcp-go/internal/testkit/e2e"
)

// An Opener serves a page under [e2e.StrictPolicy], opens it, and returns once it has two tools:
//
//   - "ask" takes the strings "title", "message" and "approve", all optional, and
//     puts them to the person with Confirm.
//   - "echo" takes {} and answers at once.
type Opener func(t *testing.T) *e2e.Page

// Run tests the dialog that open's tool "ask" shows.
func Run(t *testing.T, open Opener) {
	for name, test := range map[string]func(*testing.T, Opener){
		"ShowsTextAsTextAndIsAccessible":          showsTextAsTextAndIsAccessible,
		"OpensAtTheQuestion":                      opensAtTheQuestion,
		"TextCannotReorderText":                   textCannotReorderText,
		"TextCannotHideText":                      textCannotHideText,
		"ACopyInAPageCacheIsNotShown":             aCopyInAPageCacheIsNotShown,
		"IsUnansweredWhenThePageClosesIt":         isUnansweredWhenThePageClosesIt,
		"TrailingKeysDoNotReachThePage":           trailingKeysDoNotReachThePage,
		"TrailingClicksAndTapsDoNotReachThePage":  trailingClicksAndTapsDoNotReachThePage,
		"TrailingInputDoesNotReachAFrame":         trailingInputDoesNotReachAFrame,
		"ANewGestureReachesThePage":               aNewGestureReachesThePage,
		"RepeatedClicksApproveOnlyOnePrompt":      repeatedClicksApproveOnlyOnePrompt,
		"EarlyInputRestartsTheGuard":              earlyInputRestartsTheGuard,
		"WorksOverARadixDialog":                   worksOverARadixDialog,
		"Declines":                                declines,
		"IgnoresScriptsAndKeyRepeat":              ignoresScriptsAndKeyRepeat,
		"KeysMeantForThePageAnswerNothing":        keysMeantForThePageAnswerNothing,
		"ADoubleClickAnswersOnlyOneDialog":        aDoubleClickAnswersOnlyOneDialog,
		"AClickOnAnotherDialogDoesNotCarryOver":   aClickOnAnotherDialogDoesNotCarryOver,
		"ClosesWhenTheCallIsCanceled":             closesWhenTheCallIsCanceled,
		"ARepeatOpensNoSecondDialogAndDoesNotRun": aRepeatOpensNoSecondDialog,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, open)
		})
	}
}
