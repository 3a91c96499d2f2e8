package shop

import (
	"context"
	"slices"
	"strings"
)

type policyInput struct {
	Query string       `json:"query" jsonschema:"minLength=1,maxLength=200"` // The shopper's question.
	Kinds []PolicyKind `json:"kinds,omitempty"`                              // Look only in these.
}

type policyOutput struct {
	Answers    []Policy `json:"answers"`
	Suggestion string   `json:"suggestion,omitempty"` // What to do when there is no answer.
}

func searchPolicies(_ context.Context, in policyInput) (out policyOutput, err error) {
	const maxAnswers = 3
	for _, p := range findPolicies(in.Query) {
		hasKind := len(in.Kinds) == 0 || slices.Contains(in.Kinds, p.Kind)
		if hasKind && len(out.Answers) < maxAnswers {
			out.Answers = append(out.Answers, *p)
		}
	}
	if out.Answers == nil {
		var titles []string
		for _, p := range Policies {
			titles = append(titles, p.Title+" ("+string(p.Kind)+")")
		}
		out.Suggestion = "No policy matches. Ask again by title if one of these fits, or tell the shopper that none does: " +
			strings.Join(titles, ", ") + "."
	}
	return out, nil
}
