//go:build !js

package main

import (
	"fmt"
	"slices"
	"strings"
)

// samples are the readings of one figure.
type samples []float64

func (s samples) median() float64 { return slices.Sorted(slices.Values(s))[len(s)/2] }

// heading and row print a Markdown table, which the docs take as it is.
func heading(title string, columns ...string) {
	fmt.Printf("\n| %s | %s |\n|---|%s\n", title, strings.Join(columns, " | "), strings.Repeat("--:|", len(columns)))
}

func row(name string, cells ...any) {
	fmt.Print("| ", name)
	for _, cell := range cells {
		if readings, ok := cell.(samples); ok {
			cell = readings.median()
		}
		if f, ok := cell.(float64); ok && f < 100 {
			cell = fmt.Sprintf("%.1f", f)
		} else if ok {
			cell = fmt.Sprintf("%.0f", f)
		}
		fmt.Print(" | ", cell)
	}
	fmt.Println(" |")
}

// ratio says how many times better ours is than the best of the others.
func ratio(ours samples, others ...samples) string {
	best := others[0].median()
	for _, other := range others {
		best = min(best, other.median())
	}
	if best < ours.median()/500 {
		return "" // JavaScript has next to no download
	}
	return fmt.Sprintf("%.2fx", best/ours.median())
}
