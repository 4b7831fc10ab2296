package main

const modalReceiptFile = "modal-interaction-receipt.json"

type modalGate struct {
	ReceiptPath     string       `json:"receiptPath"`
	Required        bool         `json:"required"`
	Passed          bool         `json:"passed"`
	RequiredDialogs []string     `json:"requiredDialogs"`
	Failures        []modalCheck `json:"failures"`
	Unchecked       []modalCheck `json:"unchecked"`

	checks []modalCheck
}

type modalCheck struct {
	Place
	modal
}

type modalReceipt struct {
	SchemaVersion  int          `json:"schemaVersion"`
	Kind           string       `json:"kind"`
	SourceEvidence string       `json:"sourceEvidence"`
	URL            string       `json:"url"`
	Breakpoints    []string     `json:"breakpoints"`
	Checks         []modalCheck `json:"checks"`
	modalGate
}

func (g *gates) modals(at Place, modals []modal) {
	gate := &g.ModalInteractions
	for _, m := range modals {
		gate.checks, gate.RequiredDialogs = append(gate.checks, modalCheck{at, m}), append(gate.RequiredDialogs, m.DialogKey)
		switch m.Status {
		case "verified":
		case "not_verified":
			gate.Unchecked = append(gate.Unchecked, modalCheck{at, m})
			g.Unchecked.add(at, note{"modal", "A dialog was not verified: " + m.Reason, 1, []region{{Selector: m.DialogKey}}})
		default:
			gate.Failures = append(gate.Failures, modalCheck{at, m})
			g.faults.add(at, "The modal %q was not verified: %s", m.DialogKey, m.Reason)
		}
	}
}

// modalReceipt closes the gate. It has not passed if some page or modal was not seen.
func (g *gates) modalReceipt(e evidence) modalReceipt {
	gate := &g.ModalInteractions
	gate.ReceiptPath, gate.RequiredDialogs, gate.Failures = modalReceiptFile, unique(gate.RequiredDialogs), listed(gate.Failures)
	gate.Unchecked = listed(gate.Unchecked)
	gate.Required, gate.Passed = len(gate.checks) > 0, len(gate.Failures)+len(gate.Unchecked) == 0 && e.CaptureError == ""
	return modalReceipt{1, "ads.modal-interaction-receipt", "evidence.json", e.URL, e.Breakpoints, listed(gate.checks), *gate}
}
