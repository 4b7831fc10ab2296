package sdk

// Browser is Chromium. It needs grants.browser, and a handler that is not read-only.
// Pages reach only this machine and the origins that the operator allowed.
// What they do there cannot be undone, even if the call then fails.
type Browser struct{}

// Visit returns an outcome for each page, in order. With an error, no page was
// kept; its code is [CodeDenied] for a URL that is not allowed.
func (Browser) Visit(visit Visit) ([]PageOutcome, error) { return browserVisit(visit) }

// Compare compares two screenshots pixel by pixel. It does not start Chromium.
func (Browser) Compare(comparison Comparison) (Difference, error) { return browserCompare(comparison) }
