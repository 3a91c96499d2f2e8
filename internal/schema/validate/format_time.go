package validate

import (
	"strconv"
	"strings"
)

// These follow RFC 3339, which allows a leap second.

func isDateTime(s string) bool {
	return len(s) > 11 && (s[10] == 'T' || s[10] == 't') && isDate(s[:10]) && isTime(s[11:])
}

func isDate(s string) bool {
	if !matchesMask(s, "####-##-##", digits) {
		return false
	}
	year, month, day := parseDigits(s[:4]), parseDigits(s[5:7]), parseDigits(s[8:])
	return month >= 1 && month <= 12 && day >= 1 && day <= daysIn(year, month)
}

func daysIn(year, month int) int {
	isLeapYear := year%4 == 0 && (year%100 != 0 || year%400 == 0)
	if month == 2 && isLeapYear {
		return 29
	}
	return [...]int{31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31}[month-1]
}

func isTime(s string) bool {
	zoneAt := strings.IndexAny(s, "Zz+-")
	if zoneAt < 0 {
		return false
	}
	clock, fraction, hasFraction := strings.Cut(s[:zoneAt], ".")
	if !matchesMask(clock, "##:##:##", digits) || hasFraction && !isDigits(fraction) {
		return false
	}
	minutes, validClock := clockMinutes(clock[:5])
	offset, validZone := zoneMinutes(s[zoneAt:])
	const day = 24 * 60
	isLastMinute := (minutes-offset+day)%day == day-1
	second := parseDigits(clock[6:])
	return validClock && validZone && (second < 60 || second == 60 && isLastMinute)
}

func zoneMinutes(zone string) (offset int, ok bool) {
	switch zone[0] {
	case '+':
		return clockMinutes(zone[1:])
	case '-':
		offset, ok = clockMinutes(zone[1:])
		return -offset, ok
	}
	return 0, len(zone) == 1
}

func clockMinutes(s string) (minutes int, ok bool) {
	if !matchesMask(s, "##:##", digits) {
		return 0, false
	}
	hour, minute := parseDigits(s[:2]), parseDigits(s[3:])
	return hour*60 + minute, hour < 24 && minute < 60
}

func parseDigits(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}
