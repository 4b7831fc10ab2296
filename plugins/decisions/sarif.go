package main

import (
	"encoding/json"
	"net/url"
)

type sarifLog struct {
	Version string      `json:"version"`
	Runs    [1]sarifRun `json:"runs"`
}

type sarifRun struct {
	Tool struct {
		Driver struct {
			Name string `json:"name"`
		} `json:"driver"`
	} `json:"tool"`
	Results []sarifResult `json:"results"`
}

type sarifResult struct {
	RuleID  string `json:"ruleId"`
	Level   string `json:"level"`
	Message struct {
		Text string `json:"text"`
	} `json:"message"`
	Locations [1]struct {
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region struct {
				StartLine *int `json:"startLine"`
			} `json:"region,omitzero"`
		} `json:"physicalLocation"`
	} `json:"locations"`
}

// sarif writes issues in the form that code scanning services read.
func sarif(issues []FileIssue) (string, error) {
	run := sarifRun{Results: make([]sarifResult, len(issues))}
	run.Tool.Driver.Name = "proviso decisions"
	for i, issue := range issues {
		result := &run.Results[i]
		result.RuleID, result.Level, result.Message.Text = issue.Code, issue.Severity, issue.Message
		at := &result.Locations[0].Physical
		at.Artifact.URI, at.Region.StartLine = (&url.URL{Path: issue.Path}).EscapedPath(), issue.Line
	}
	data, err := json.MarshalIndent(sarifLog{"2.1.0", [1]sarifRun{run}}, "", "  ")
	return string(data), err
}
