package timing

import (
	"io"

	"github.com/aego-tools/aego/internal/render/jsonout"
	"github.com/aego-tools/aego/simulate/verify"
)

// VerifyJSON writes what [verify.ReadBaseline] reads. Users store it, so no key may go or change its meaning.
func VerifyJSON(w io.Writer, p VerifyPage) {
	jsonout.Write(w, jsonout.Object{
		jsonout.Field("version", verify.Version),
		jsonout.Field("ok", p.Status() == verify.Passed),
		jsonout.Field("error", message(p.Err)),
		jsonout.Field("scenarios", Each(p.Scenarios, scenarioObject)),
		jsonout.Field("notes", jsonout.Array(p.Notes)),
		jsonout.Field("only_in_baseline", jsonout.Array(p.Gone)),
	})
}

// message returns that of the first error, or nil.
func message(errs ...error) *string {
	for _, err := range errs {
		if err != nil {
			return new(err.Error())
		}
	}
	return nil
}

func scenarioObject(s verify.ScenarioResult) jsonout.Object {
	baseline := jsonout.Object{
		jsonout.Field("ok", !s.IsWorse()),
		jsonout.Field("figures", Each(s.Changes, changeObject)),
	}
	return jsonout.Object{
		jsonout.Field("file", s.File),
		jsonout.Field("project", NullUnless(s.Project != "", s.Project)),
		jsonout.Field("ok", s.Status() == verify.Passed),
		jsonout.Field("error", message(s.Err, s.Mistake)),
		jsonout.Field("baseline", NullUnless(s.Changes != nil, baseline)),
		jsonout.Field("traces", Each(s.Traces, traceObject)),
	}
}

func changeObject(c verify.Change) jsonout.Object {
	return jsonout.Object{
		jsonout.Field("name", c.Name),
		jsonout.Field("before", c.Before),
		jsonout.Field("after", c.After),
		jsonout.Field("ok", c.OK),
	}
}

func traceObject(t verify.TraceResult) jsonout.Object {
	var worst *jsonout.Object
	if t.Worst != nil {
		worst = new(EpisodeJSON(*t.Worst, t.Info))
	}
	return jsonout.Object{
		jsonout.Field("file", t.File),
		jsonout.Field("ok", t.Status == verify.Passed),
		jsonout.Field("error", message(t.Err)),
		jsonout.Field("summary", NullUnless(t.Err == nil, SummaryJSON(t.Summary))),
		jsonout.Field("budget", BudgetJSON(t.Limits, t.Status == verify.Passed)),
		jsonout.Field("worst_episode", worst),
		jsonout.Field("doubts", Each(t.Doubts, DoubtJSON)),
		jsonout.Field("warnings", jsonout.Array(t.Warnings)),
	}
}
