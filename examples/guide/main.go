// Guide is the program that docs/guide.md builds.
package main

import (
	"context"
	"log"

	"github.com/webmcpgo/webmcp-go/webmcp"
)

// A Parcel is what an agent sends.
type Parcel struct {
	Grams int    `json:"grams" jsonschema:"minimum=1,maximum=20000" jsonschema_description:"The parcel's weight."`
	Speed string `json:"speed" jsonschema:"enum=standard,enum=express,default=standard" jsonschema_description:"Express is next day."`
}

// A Quote is what it gets back.
type Quote struct {
	Cents int `json:"cents"`
	Days  int `json:"days"`
}

func quote(_ context.Context, in Parcel) (Quote, error) {
	if in.Speed == "standard" {
		return Quote{Cents: 400 + in.Grams/10, Days: 4}, nil
	}
	if in.Grams > 5000 {
		return Quote{}, &webmcp.Error{Code: "too_heavy", Message: "Express takes at most 5000 g. Use standard, or split the parcel."}
	}
	return Quote{Cents: 900 + in.Grams/5, Days: 1}, nil
}

var quoteShipping = webmcp.Tool{
	Name:        "quote_shipping",
	Description: "Get the price in US cents, and the days to delivery, for one parcel. It books nothing.",
	Annotations: webmcp.Annotations{ReadOnlyHint: true, TrustedContentHint: true},
	Handler:     webmcp.Func(quote),
}

func main() {
	log.Fatal(webmcp.Serve(context.Background(), quoteShipping))
}
