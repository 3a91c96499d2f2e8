package shop

import "slices"

// A PolicyKind is what a policy is about.
type PolicyKind string

// The kinds of policy.
const (
	Shipping PolicyKind = "shipping"
	Returns  PolicyKind = "returns"
	Privacy  PolicyKind = "privacy"
	FAQ      PolicyKind = "faq"
)

// A Policy is an answer to a common question.
type Policy struct {
	Kind  PolicyKind `json:"kind"`
	Title string     `json:"title"`
	Text  string     `json:"text"`

	// A question matches by these alone: a word such as "order" is in the Text of unrelated policies.
	keywords string
}

// Policies lists every policy.
var Policies = []*Policy{{
	Kind: Shipping, Title: "Shipping and delivery",
	Text: "Standard delivery takes 3 to 5 days and costs $6, or nothing on orders from $75. " +
		"Express takes 1 to 2 days and costs $15. We ship to the US, Canada and the UK.",
	keywords: "ship shipped shipping deliver delivered delivery arrive express postage international abroad countries canada uk",
}, {
	Kind: Returns, Title: "Returns and refunds",
	Text: "Return anything unused within 30 days for a full refund. " +
		"If something arrives broken, we replace it for free.",
	keywords: "return returned returning refund refunded back exchange replace replacement broken damaged faulty",
}, {
	Kind: Returns, Title: "Canceling an order",
	Text:     "An order cannot be canceled or changed once it is placed. You can return the goods instead.",
	keywords: "cancel canceled cancelled canceling cancelling cancellation change modify undo",
}, {
	Kind: Privacy, Title: "Privacy",
	Text:     "Your cart, details and orders are kept in this browser and sent nowhere.",
	keywords: "privacy private personal data details cookies",
}, {
	Kind: FAQ, Title: "Payment",
	Text: "Pay at checkout with a test card, a test wallet or an invoice. This shop is a demonstration: " +
		"payment is simulated, no card number is taken, and nothing is sent to you.",
	keywords: "pay paying payment paypal credit debit wallet invoice charged",
}, {
	Kind: FAQ, Title: "Discount codes",
	Text:     "The code WELCOME10 takes 10% off the goods.",
	keywords: "discount coupon promo promotion voucher welcome10",
}, {
	Kind: FAQ, Title: "Care and washing",
	Text:     "Stoneware can go in the dishwasher and the microwave. Wash wood and cast iron by hand.",
	keywords: "care wash washing clean cleaning dishwasher microwave",
}}

// findPolicies returns the policies that have a keyword in question, best first.
func findPolicies(question string) []*Policy {
	terms := tokenize(question)
	return rankByScore(Policies, func(p *Policy) (score int) {
		for _, keyword := range tokenize(p.keywords) {
			if slices.Contains(terms, keyword) {
				score++
			}
		}
		return score
	})
}
