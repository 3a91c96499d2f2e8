package jsontree

// JSON returns n as compact text.
func (n Node) JSON() []byte { return n.Append(nil) }

// Append appends n as compact text.
func (n Node) Append(b []byte) []byte {
	switch n.Kind() {
	case Array:
		b = append(b, '[')
		for element := n.First(); element.Exists(); element = element.Next() {
			b = append(element.Append(b), ',')
		}
		return Close(b, ']')
	case Object:
		b = append(b, '{')
		for m := n.FirstMember(); m.Exists(); m = m.Next() {
			b = append(AppendString(b, m.Name.Text()), ':')
			b = append(m.Value.Append(b), ',')
		}
		return Close(b, '}')
	}
	return appendScalar(b, n.Kind(), n.Text())
}

// JSON returns v as compact text.
func (v *Value) JSON() []byte { return v.Append(nil) }

// Append appends v as compact text.
func (v *Value) Append(b []byte) []byte { return v.AppendIndented(b, "") }

// AppendIndented appends v with newline, which ends in v's own indentation, before each
// line. An empty newline gives compact text. jsontext's formatter would link its coders.
func (v *Value) AppendIndented(b []byte, newline string) []byte {
	if !v.Kind.IsContainer() {
		return appendScalar(b, v.Kind, v.Text)
	}
	brackets, colon, inner := "[]", ":", ""
	if v.Kind == Object {
		brackets = "{}"
	}
	if newline != "" {
		colon, inner = ": ", newline+"  "
	}
	b = append(b, brackets[0])
	for i := range v.Items {
		b = append(b, inner...)
		if v.Kind == Object {
			b = append(AppendString(b, v.Items[i].Key), colon...)
		}
		b = append(v.Items[i].AppendIndented(b, inner), ',')
	}
	if len(v.Items) > 0 {
		b = append(b[:len(b)-1], newline...)
	}
	return append(b, brackets[1])
}

func appendScalar(b []byte, kind Kind, text string) []byte {
	switch kind {
	case Null:
		return append(b, "null"...)
	case String:
		return AppendString(b, text)
	}
	return append(b, text...)
}

// Close ends a container whose items were each followed by a comma.
func Close(b []byte, bracket byte) []byte {
	if last := len(b) - 1; b[last] == ',' {
		b[last] = bracket
		return b
	}
	return append(b, bracket)
}
