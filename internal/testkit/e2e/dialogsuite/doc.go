// Package dialogsuite holds the tests of the Confirm dialog, and a simulated user
// for other tests. It needs the build tag e2e.
//
// Input events carry a timestamp, counted from when a dialog opened or closed. So
// no test waits on the clock, and a slow machine cannot make an early key late.
package dialogsuite
