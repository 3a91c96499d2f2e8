package codec

import "time"

// appendTime writes t as its MarshalJSON does. In WebAssembly, package time's own
// formatting takes three times as long, so it gets only the unusual cases.
func (e *encoder) appendTime(b []byte, t *time.Time) ([]byte, *encodeError) {
	const secondsPerDay, lastSecondOfYear9999 = 86400, 253402300799
	seconds := t.Unix()
	if t.Location() != time.UTC || seconds < 0 || seconds > lastSecondOfYear9999 {
		b, err := e.methods.appendText(t, append(b, '"'))
		return append(b, '"'), wrapEncodeError(err)
	}
	year, month, day := t.Date()
	clock := int(seconds % secondsPerDay)
	start := len(b)
	b = append(b, `"0000-00-00T00:00:00.000000000`...)
	text := b[start:]
	for i, part := range [...]int{year / 100, year % 100, int(month), day, clock / 3600, clock / 60 % 60, clock % 60} {
		offset := max(3*i, 1)
		text[offset], text[offset+1] = '0'+byte(part/10), '0'+byte(part%10)
	}
	end := len(`"0000-00-00T00:00:00`)
	for rest, i := t.Nanosecond(), len(text)-1; rest > 0; rest, i = rest/10, i-1 {
		text[i] = '0' + byte(rest%10)
		if text[i] != '0' {
			end = max(end, i+1)
		}
	}
	return append(b[:start+end], 'Z', '"'), nil
}
