package validate

import (
	"math"
	"strconv"
	"strings"
)

// significantDigits counts the digits of a number's literal, without the zeros at either end.
func significantDigits(literal string) int {
	mantissa, _, _ := strings.Cut(strings.ToLower(literal), "e")
	return len(strings.Trim(strings.Replace(mantissa, ".", "", 1), "-0"))
}

// isMultiple divides in decimal, as the numbers were written: in binary, 19.99
// is no multiple of 0.01.
func isMultiple(value, step float64) bool {
	if value == 0 || math.IsInf(value, 0) {
		return value == 0
	}
	digits, exponent := decimal(value)
	stepDigits, stepExponent := decimal(step)
	if exponent < stepExponent {
		return false
	}
	rest := digits % stepDigits
	for ; exponent > stepExponent && rest != 0; exponent-- {
		rest = rest * 10 % stepDigits
	}
	return rest == 0
}

// decimal returns |f| as digits * 10^exponent, with no trailing zero in digits.
func decimal(f float64) (digits uint64, exponent int) {
	mantissa, power, _ := strings.Cut(strconv.FormatFloat(math.Abs(f), 'e', -1, 64), "e")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	digits, _ = strconv.ParseUint(whole+fraction, 10, 64)
	exponent, _ = strconv.Atoi(power)
	return digits, exponent - len(fraction)
}
