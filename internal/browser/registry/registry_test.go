package registry_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/browser/registry"
	"github.com/webmcpgo/webmcp-go/internal/call/descriptor"
)

// tools takes "name:description" for each tool, which answers with its description.
func tools(specs ...string) []*registry.Tool {
	var made []*registry.Tool
	for _, spec := range specs {
		name, description, _ := strings.Cut(spec, ":")
		d := descriptor.Descriptor{Name: name, Description: description}
		made = append(made, newTool(d, func(string) string { return description }))
	}
	return made
}

func runInBubble(t *testing.T, test func(t *testing.T, r *registry.Registration, host *fakeHost)) {
	synctest.Test(t, func(t *testing.T) {
		page, host := newRegistry(t)
		test(t, page.NewRegistration(), host)
	})
}

func TestAFailedChangeRestoresTheOldSet(t *testing.T) {
	runInBubble(t, func(t *testing.T, r *registry.Registration, host *fakeHost) {
		host.foreign["taken"] = true
		require.NoError(t, r.Replace(t.Context(), tools("a:old", "b:old")))
		err := r.Replace(t.Context(), tools("a:new", "c:new", "taken:new"))
		require.ErrorIs(t, err, registry.ErrNameTaken)
		assert.Equal(t, "a:old b:old", host.list())
		assert.Equal(t, "old", host.call("a", "").wait())
	})
}

func TestARejectedRollbackIsLoggedAndTheNextChangeAsksAgain(t *testing.T) {
	runInBubble(t, func(t *testing.T, r *registry.Registration, host *fakeHost) {
		require.NoError(t, r.Replace(t.Context(), tools("a:old")))
		host.rejectAll(errors.New("too many changes"))
		require.EqualError(t, r.Replace(t.Context(), tools("a:new")), "tool a: too many changes")
		synctest.Wait()
		assert.Equal(t, []string{"tool a: too many changes"}, host.logged)

		host.rejectAll(nil)
		require.NoError(t, r.Replace(t.Context(), tools("a:old")))
		assert.Equal(t, "a:old", host.list())
	})
}

func TestErrUnsupportedIsReportedOnce(t *testing.T) {
	runInBubble(t, func(t *testing.T, r *registry.Registration, host *fakeHost) {
		denied := fmt.Errorf("%w: a policy", registry.ErrUnsupported)
		host.rejectAll(denied)
		assert.EqualError(t, r.ReplaceEach(t.Context(), tools("a:1", "b:1")), denied.Error())
	})
}

func TestChangesToOneRegistrationRunInOrder(t *testing.T) {
	runInBubble(t, func(t *testing.T, r *registry.Registration, host *fakeHost) {
		host.slow = true
		cancelable, cancel := context.WithCancel(t.Context())
		results := make(chan error)
		for i, ctx := range []context.Context{t.Context(), t.Context(), cancelable} {
			go func() { results <- r.Replace(ctx, tools(fmt.Sprint("a:", i))) }()
			synctest.Wait()
		}
		cancel()
		require.ErrorIs(t, <-results, context.Canceled)
		for _, expected := range []string{"a:0", "a:1"} {
			synctest.Wait()
			assert.Equal(t, expected, host.list())
			host.answer(0)
			require.NoError(t, <-results)
		}
	})
}

func TestAToolIsToldThatItsCallWaited(t *testing.T) {
	runInBubble(t, func(t *testing.T, r *registry.Registration, host *fakeHost) {
		host.slow = true
		set := tools("a:1")
		set[0].Run = func(call registry.Call, waited bool) { call.Settle(fmt.Append(nil, waited)) }
		go func() { assert.NoError(t, r.Replace(t.Context(), set)) }()
		synctest.Wait()
		early := host.call("a", "")
		synctest.Wait()
		host.answer(0)
		assert.Equal(t, "true", early.wait())
		assert.Equal(t, "false", host.call("a", "").wait())
	})
}

func TestACallNeverRunsWithAnExposureThatWasNotListed(t *testing.T) {
	runInBubble(t, func(t *testing.T, r *registry.Registration, host *fakeHost) {
		require.NoError(t, r.Replace(t.Context(), tools("a:private")))
		host.slow = true
		exposed := descriptor.Descriptor{Name: "a", ExposedTo: []string{"https://partner.example"}}
		ctx, cancel := context.WithCancel(t.Context())
		go func() { assert.Error(t, r.Replace(ctx, []*registry.Tool{newTool(exposed, strings.ToUpper)})) }()
		synctest.Wait()
		fromPartner := host.call("a", "")
		synctest.Wait()
		cancel()
		assert.Equal(t, gone, fromPartner.wait())
		host.answer(0) // to the rollback
	})
}

func TestToolsThatTheHostCannotListStillTakeEffect(t *testing.T) {
	page, host := newRegistry(t)
	host.rejectAll(registry.ErrUnsupported)
	r := page.NewRegistration()
	require.ErrorIs(t, r.Replace(t.Context(), tools("a:first", "b:first")), registry.ErrUnsupported)
	require.ErrorIs(t, page.NewRegistration().Replace(t.Context(), tools("a:second")), registry.ErrNameTaken)

	host.rejectAll(nil)
	require.NoError(t, page.NewRegistration().Replace(t.Context(), tools("a:second")), "a retry after a polyfill has arrived")
	require.NoError(t, r.Replace(t.Context(), tools("b:first")))
	assert.Equal(t, "a:second b:first", host.list())
}
