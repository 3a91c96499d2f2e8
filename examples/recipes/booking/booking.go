// Package booking turns a back end's 422 into an error that a model can use.
package booking

import (
	"context"
	"encoding/json"
	"errors"
	"strings"

	"github.com/webmcpgo/webmcp-go/webmcp"
	"github.com/webmcpgo/webmcp-go/webmcp/fetch"
)

// A Request asks for a table.
type Request struct {
	Date   string `json:"date" jsonschema:"format=date" jsonschema_description:"The evening to book."`
	Guests int    `json:"guests" jsonschema:"minimum=1" jsonschema_description:"How many people will eat."`
}

// A Booking is a table that is held.
type Booking struct {
	Reference string `json:"reference"`
}

// Tool books a table through the site's API.
var Tool = webmcp.Tool{
	Name:        "book_table",
	Description: "Book a table for dinner.",
	Annotations: webmcp.Annotations{ModifiesHint: true},
	Handler:     webmcp.Func(book),
}

func book(ctx context.Context, in Request) (Booking, error) {
	booking, err := fetch.Post[Booking](ctx, "/api/bookings", in)
	return booking, explainRejection(err)
}

// explainRejection passes on the reasons in a 422, and leaves any other error as it is.
func explainRejection(err error) error {
	response, ok := errors.AsType[*fetch.Error](err)
	if !ok || response.Status != 422 || response.MayHaveRun {
		return err
	}
	var body struct {
		Errors []struct{ Field, Message string }
	}
	if json.Unmarshal(response.Body, &body) != nil || len(body.Errors) == 0 {
		return err
	}
	var lines []string
	for _, fieldError := range body.Errors {
		lines = append(lines, fieldError.Field+": "+fieldError.Message)
	}
	lines = append(lines, "Nothing was booked. Correct these and call again.")
	return &webmcp.Error{Code: "rejected", Message: strings.Join(lines, "\n")}
}
