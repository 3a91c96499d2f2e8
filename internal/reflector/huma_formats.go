package reflector

import (
	"cmp"

	"github.com/invopop/jsonschema"

	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/json/typeinfo"
)

const (
	clockPattern       = `([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]`
	labelPattern       = `[A-Za-z0-9]([A-Za-z0-9-]{0,61}[A-Za-z0-9])?`
	hostnamePattern    = `^` + labelPattern + `(\.` + labelPattern + `)*$`
	jsonPointerPattern = `(/([^~/]|~[01])*)*`
	base64Pattern      = `^[A-Za-z0-9+/_-]*=*$`
	// ipv4MappedPattern matches the IPv4-mapped addresses, which huma excludes from the format ipv6.
	ipv4MappedPattern = `^[0:]+[fF]{4}:`
)

// humaFormatPatterns holds the formats that huma validates, and that package validate lacks or defines otherwise.
var humaFormatPatterns = map[string]string{
	"time":     `^` + clockPattern + `(\.[0-9]+)?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])?$`,
	"duration": `^[+-]?(0|([0-9]*\.?[0-9]+(ns|us|µs|ms|s|m|h))+)$`,
	"date-time-http": `^(Mon|Tue|Wed|Thu|Fri|Sat|Sun), (0[1-9]|[12][0-9]|3[01]) (Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec) [0-9]{4} ` +
		clockPattern + ` [A-Z]{3}$`,
	"hostname":              hostnamePattern,
	"idn-hostname":          hostnamePattern,
	"uri-template":          `^([^\x00-\x20{}%]|%[0-9A-Fa-f]{2}|\{[^{}]+\})*$`,
	"json-pointer":          `^` + jsonPointerPattern + `$`,
	"relative-json-pointer": `^(0|[1-9][0-9]*)(#|` + jsonPointerPattern + `)$`,
}

// enforceHumaFormat adds the constraints that huma derives from a field's format, timeFormat and encoding tags.
func enforceHumaFormat(f *typeinfo.Field, schema *jsonschema.Schema) {
	target := f.Shape.Target()
	if target.Elem != nil {
		target = target.Elem.Target()
	}
	if schema.Type != "string" || target.Kind == typeinfo.Time || target.Kind == typeinfo.Bytes {
		return
	}
	format := cmp.Or(timeFormats[f.Go.Tag.Get("timeFormat")], f.Go.Tag.Get("format"))
	if pattern := humaFormatPatterns[format]; pattern != "" {
		addConstraints(schema, jsontree.Obj(jsontree.Str(pattern).As("pattern")))
	}
	switch format {
	case "time", "duration": // JSON Schema's formats of these names require a zone offset, and ISO 8601
		delete(schema.Extras, "format")
	case "hostname", "idn-hostname":
		addConstraints(schema, jsontree.Obj(jsontree.Num(255).As("maxLength")))
	case "ipv6":
		addConstraints(schema, jsontree.Obj(negate(jsontree.Str(ipv4MappedPattern).As("pattern"))))
	}
	if f.Go.Tag.Get("encoding") == "base64" {
		addConstraints(schema, jsontree.Obj(jsontree.Str(base64Pattern).As("pattern")))
	}
}
