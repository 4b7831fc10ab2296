package main

import (
	_ "embed"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/proviso-mcp/proviso/sdk"
)

var (
	//go:embed starter/claims.json
	starterLedger string
	//go:embed starter/jobs.json
	starterJobs string
)

func initialise(call *sdk.Call, _ InitCommandInput) (report sdk.Report[InitCommandOutput], err error) {
	settings, err := sdk.Settings[Settings](call)
	if err != nil {
		return report, err
	}
	source, err := call.Ledger.Source()
	if err != nil {
		return report, err
	}
	infos, err := call.Files.Stat(settings.Jobs)
	if err != nil {
		return report, err
	}
	out, jobs, citedJobs := &report.Data, infos[0], "[]"
	write := func(path, text string) error {
		out.Written = append(out.Written, path)
		return call.Files.Write(path, []byte(text))
	}
	switch {
	case jobs.Path == source.Path:
		return report, sdk.Invalid("jobs", "The ledger and the jobs index cannot both be %s.", jobs.Path)
	case jobs.Kind == sdk.KindFile:
		out.Skipped = append(out.Skipped, jobs.Path+" exists, and was left as it is.")
	case source.Exists && citesJobs(call):
		out.Skipped = append(out.Skipped, jobs.Path+" was not written, since the ledger cites jobs that an example would lack. "+
			"Name their index with --jobs PATH.")
	default:
		citedJobs, err = `["JOB-01"]`, write(jobs.Path, starterJobs)
	}
	if source.Exists {
		out.Skipped = append(out.Skipped, source.Path+" exists, and was left as it is.")
	} else if err == nil {
		err = write(source.Path, strings.NewReplacer(
			"{{date}}", quoted(time.Now().Format(time.DateOnly)), "{{ledger}}", quoted(source.Path), "{{jobs}}", citedJobs,
		).Replace(starterLedger))
	}
	lines := slices.Clone(out.Skipped)
	if out.Written != nil {
		lines = append(lines, "Wrote "+strings.Join(out.Written, " and ")+". Replace the examples, then run `proviso claims verify`.")
	}
	report.Text = strings.Join(lines, "\n")
	return report, err
}

func citesJobs(call *sdk.Call) bool {
	l, err := loadLedger(call)
	return err == nil && slices.ContainsFunc(l.entries, (*entry).citesJobs)
}

func (e *entry) citesJobs() bool { return len(e.evidence.Jobs) > 0 }

func quoted(text string) string {
	data, _ := json.Marshal(text) // a string always can be
	return string(data)
}
