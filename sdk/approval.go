package sdk

// Approval is a person's consent, which only the host can record. It needs grants.approval.
type Approval struct{}

// Request asks through the client if it can, as [Client.Elicit] does, and
// otherwise leaves the request for `proviso approve`. An approval is used up
// when this call commits. A remote caller is asked only if it has the scope approve.
func (Approval) Request(request ApprovalRequest) (ApprovalResult, error) {
	return approvalRequest(request)
}
