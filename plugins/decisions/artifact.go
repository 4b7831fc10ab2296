package main

func getArtifact(v visit, in GetArtifactInput) (out GetArtifactOutput, _ error) {
	if err := checkBudget(in.Budget); err != nil {
		return out, err
	}
	e, missed := v.find(in.ID)
	if e == nil {
		return missed.artifact(), nil
	}
	start, err := v.Corpus.Read(e.span(v.Budget))
	if err != nil {
		return newMiss("unreadable", One{ID: &in.ID, Path: e.path}, Caveats{}).artifact(), nil
	}
	dates, err := v.datesOf(e)
	if err != nil {
		return out, err
	}
	provenance, err := v.provenanceOf(e)
	out = GetArtifactOutput{Reply: answered, One: dates.one(e), Content: &start.Text, Provenance: &provenance}
	if out.HistoryNote = v.historyGap(); out.HistoryNote == "" && provenance.LastCommitted == nil {
		out.HistoryNote = "The file has not been committed."
	}
	out.omit(start.Characters-v.Budget, "") // the host cuts further, and gives the hint
	return out, err
}

func (m miss) artifact() GetArtifactOutput {
	return GetArtifactOutput{Reply: m.Reply, One: m.One, Caveats: m.Caveats}
}
