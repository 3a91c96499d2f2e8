package shop

import (
	"slices"
	"strings"
	"unicode"
)

// collapseWhitespace trims text, and replaces each run of white space with one space.
func collapseWhitespace(text string) string { return strings.Join(strings.Fields(text), " ") }

func isEmail(text string) bool {
	user, domain, _ := strings.Cut(text, "@")
	return isDotAtom(user, "!#$%&'*+-/=?^_`{|}~") && isDotAtom(domain, "-") && strings.Contains(domain, ".")
}

// isDotAtom reports whether text is words of letters, digits and the given symbols, with one dot between each two.
func isDotAtom(text, symbols string) bool {
	isInvalid := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(symbols, r)
	}
	for _, word := range strings.Split(text, ".") {
		if word == "" || strings.ContainsFunc(word, isInvalid) {
			return false
		}
	}
	return true
}

// postalFormats has an A for each letter and a 9 for each digit.
var postalFormats = map[Country][]string{
	US: {"99999", "99999-9999"},
	CA: {"A9A 9A9"},
	GB: {"A9 9AA", "A99 9AA", "A9A 9AA", "AA9 9AA", "AA99 9AA", "AA9A 9AA"},
}

func isPostalCode(code string, country Country) bool {
	format := strings.Map(func(r rune) rune {
		switch {
		case 'A' <= r && r <= 'Z', 'a' <= r && r <= 'z':
			return 'A'
		case '0' <= r && r <= '9':
			return '9'
		}
		return r
	}, code)
	return slices.ContainsFunc(postalFormats[country], func(known string) bool {
		return format == known || format == strings.ReplaceAll(known, " ", "")
	})
}

// cardFormats has the range of the first four digits, and the lengths, of each card network's numbers.
var cardFormats = []struct {
	first, last string
	lengths     []int
}{
	{"2200", "2720", []int{16}},             // Mir, Mastercard
	{"3000", "3999", []int{14, 15, 16}},     // Diners Club, American Express, JCB
	{"4000", "4999", []int{13, 16, 19}},     // Visa
	{"5000", "6999", []int{16, 17, 18, 19}}, // Mastercard, Maestro, Discover, UnionPay
}

// containsCardNumber looks for a run of digits that is a card number, or starts
// with one of 16 digits. Spaces and dashes do not end a run.
func containsCardNumber(text string) bool {
	text = strings.ReplaceAll(text, " ", "")
	text = strings.ReplaceAll(text, "-", "")
	for _, digits := range strings.FieldsFunc(text, func(r rune) bool { return r < '0' || r > '9' }) {
		if isCardNumber(digits) || len(digits) > 16 && isCardNumber(digits[:16]) {
			return true
		}
	}
	return false
}

// isCardNumber also requires a network's prefix and length, since one in ten of all numbers passes the Luhn check.
func isCardNumber(digits string) bool {
	for _, format := range cardFormats {
		if slices.Contains(format.lengths, len(digits)) && format.first <= digits[:4] && digits[:4] <= format.last {
			return passesLuhn(digits)
		}
	}
	return false
}

func passesLuhn(digits string) bool {
	sum := 0
	for i, digit := range digits {
		n := int(digit - '0')
		if (len(digits)-i)%2 == 0 {
			n *= 2
		}
		sum += n/10 + n%10
	}
	return sum%10 == 0
}
