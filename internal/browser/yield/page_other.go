//go:build !js

package yield

func getPacer() *pacer { return nil }
