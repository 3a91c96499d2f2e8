//go:build !js

package host

import (
	"context"
	"log"

	"github.com/webmcpgo/webmcp-go/internal/browser/registry"
	"github.com/webmcpgo/webmcp-go/internal/call/caller"
	"github.com/webmcpgo/webmcp-go/internal/call/descriptor"
	"github.com/webmcpgo/webmcp-go/internal/json/attachment"
)

// Find returns [ErrNoBrowser].
func Find(context.Context) (Host, error) { return nil, ErrNoBrowser }

// ReadFrames is never called, since there are no tools to list.
func ReadFrames([]Listed) []Frame { return nil }

type listedObject struct{} //nolint:unused // only GOOS=js lists tools

// Ready returns [ErrNoBrowser].
func (Page) Ready(context.Context) error { return ErrNoBrowser }

// Add is never called, since the page is never ready.
func (Page) Add(*descriptor.Descriptor, func(registry.Call)) registry.Entry { panic(ErrNoBrowser) }

// ExpectTools does nothing.
func ExpectTools() (done func()) { return func() {} }

// IsSupported reports false.
func (Page) IsSupported() bool { return false }

// InstallPageScript returns [ErrNoPage].
func InstallPageScript() error { return ErrNoPage }

// Confirm returns [ErrNoPage].
func Confirm(context.Context, caller.Prompt, registry.Call, string) (caller.Answer, error) {
	return caller.Declined, ErrNoPage
}

// Navigate is never called, since there is no page.
func Navigate(string, registry.Call) { panic(ErrNoPage) }

// ReportProgress does nothing.
func ReportProgress(registry.Call, caller.Progress) {}

// CallFunction returns [ErrNoPage].
func CallFunction(context.Context, string, []byte) ([]byte, error) { return nil, ErrNoPage }

// ReadFiles returns no files.
func ReadFiles(context.Context, registry.Call) ([]attachment.File, error) { return nil, nil }

// AttachFiles does nothing.
func AttachFiles(registry.Call, []attachment.Output) {}

// FinishStartup does nothing.
func FinishStartup() {}

// Log reports a problem to the developer.
func Log(message string) { log.Print(message) }
