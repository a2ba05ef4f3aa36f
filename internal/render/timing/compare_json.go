package timing

import (
	"io"

	"github.com/aego-tools/aego/internal/render/jsonout"
	"github.com/aego-tools/aego/simulate/trace"
)

// ComparisonJSON writes each replay as one of "variants". Beside them are the first trace,
// and the doubts and warnings of all, each once.
func ComparisonJSON(w io.Writer, c Comparison) {
	var doubts []trace.Doubt
	var warnings []string
	for _, warning := range c.warnings() {
		warnings = append(warnings, warning.text())
		if warning.doubt != "" {
			doubts = append(doubts, trace.Doubt{Kind: warning.doubt, Message: warning.text()})
		}
	}
	jsonout.Write(w, jsonout.Object{
		jsonout.Field("trace", TraceJSON(c[0][0].Trace)),
		jsonout.Field("variants", Each(c.columns(), variantObject)),
		jsonout.Field("doubts", Each(doubts, DoubtJSON)),
		jsonout.Field("warnings", jsonout.Array(warnings)),
	})
}

func variantObject(c column) jsonout.Object {
	config := c.Run.Config()
	name := jsonout.Object{jsonout.Field("name", c.Trace.Name)}
	return jsonout.Object{
		jsonout.Field("name", c.Variant),
		jsonout.Field("model", config.Model.Name),
		jsonout.Field("settings", jsonout.Values(config.Settings)),
		jsonout.Field("trace", append(name, TraceJSON(c.Trace)...)),
		jsonout.Field("measured_cost", config.MeasuredCost),
		jsonout.Field("summary", SummaryJSON(c.Result.Summary)),
		jsonout.Field("doubts", Each(c.Result.Doubts, DoubtJSON)),
		jsonout.Field("warnings", warningsJSON(c.Result)),
	}
}
