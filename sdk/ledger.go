package sdk

// Ledger is the claims ledger, as the host itself read it. It needs grants.ledger.
type Ledger struct{}

var lastClaims = &Claims{}

// Get returns the ledger, or an error that names the file and the cause.
// The result is shared between calls until the file changes: do not modify it.
func (Ledger) Get() (*Claims, error) {
	claims, err := ledgerGet(ledgerGetRequest{Known: lastClaims.Hash})
	if err != nil {
		return nil, err
	}
	if claims.Hash != lastClaims.Hash {
		lastClaims = &claims
	}
	return lastClaims, nil
}

// Source returns the file, even if it does not parse.
func (Ledger) Source() (LedgerSource, error) { return ledgerSource() }

// Faults returns the first 20 places where the file is readable but not well-formed.
func (Ledger) Faults() ([]Violation, error) { return ledgerFaults() }
