//go:build format

package main

import "time"

func init() {
	echo[of[time.Time]]("time", []string{`"2027-01-02t10:00:00z"`, `"2027-02-30T10:00:00Z"`})
}
