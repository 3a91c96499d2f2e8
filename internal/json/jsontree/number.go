package jsontree

import (
	"math"
	"strconv"
	"strings"
)

// MaxSafeInteger is the largest integer that JavaScript holds exactly.
const MaxSafeInteger = 1<<53 - 1

// SafeDigits is how many digits a number may have and be sure to survive JavaScript.
const SafeDigits = 15

// SmallInteger reads a literal that is an optional sign and at most [SafeDigits] digits.
func SmallInteger(literal string) (n int64, ok bool) {
	digits := literal
	if digits != "" && digits[0] == '-' {
		digits = digits[1:]
	}
	if digits == "" || len(digits) > SafeDigits {
		return 0, false
	}
	for i := range len(digits) {
		digit := digits[i] - '0'
		if digit > 9 {
			return 0, false
		}
		n = n*10 + int64(digit)
	}
	if len(digits) < len(literal) {
		return -n, n != 0 // "-0" is a float
	}
	return n, true
}

// toFloat reads a literal as JavaScript would: rounded, and infinite when out of range.
func toFloat(literal string) float64 {
	if n, ok := SmallInteger(literal); ok {
		return float64(n)
	}
	f, _ := strconv.ParseFloat(literal, 64)
	return f
}

func isWhole(f float64) bool { return f == math.Trunc(f) }

func isUnsafeInteger(literal string) bool {
	if len(literal) <= SafeDigits || strings.ContainsAny(literal, ".eE") {
		return false
	}
	return math.Abs(toFloat(literal)) > MaxSafeInteger
}

// AppendFloat appends a finite number in its shortest form, with an exponent
// only where JavaScript would use one.
func AppendFloat(b []byte, f float64, bits int) []byte {
	if bits == 64 {
		if b, ok := appendTwoDecimals(b, f); ok {
			return b
		}
	}
	format := byte('f')
	if abs := math.Abs(f); abs != 0 && (abs < 1e-6 || abs >= 1e21) {
		format = 'e'
	}
	return strconv.AppendFloat(b, f, format, -1, bits)
}

// appendTwoDecimals is a fast path for the commonest floats, prices and ratings: positive, and
// with at most two decimals. They have under 15 digits, so no shorter form exists.
func appendTwoDecimals(b []byte, f float64) (_ []byte, ok bool) {
	if !(0 < f && f < 1e12) {
		return b, false
	}
	cents := uint64(f*100 + 0.5)
	if float64(cents)/100 != f {
		return b, false
	}
	b = AppendUint(b, cents/100)
	tenths, hundredths := byte(cents/10%10), byte(cents%10)
	switch {
	case hundredths != 0:
		b = append(b, '.', '0'+tenths, '0'+hundredths)
	case tenths != 0:
		b = append(b, '.', '0'+tenths)
	}
	return b, true
}

// AppendUint appends n in decimal. In WebAssembly it takes a third of strconv's time.
func AppendUint(b []byte, n uint64) []byte {
	start := len(b)
	for rest := n; rest > 9; rest /= 10 {
		b = append(b, 0)
	}
	b = append(b, 0)
	for i := len(b) - 1; i >= start; i-- {
		b[i] = '0' + byte(n%10)
		n /= 10
	}
	return b
}
