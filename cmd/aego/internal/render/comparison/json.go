package comparison

import (
	"io"

	"github.com/aego-tools/aego/cmd/aego/internal/render/internal/jsonout"
	"github.com/aego-tools/aego/cmd/aego/internal/render/internal/resultjson"
	"github.com/aego-tools/aego/simulate/trace"
)

// JSON writes each replay as one of "variants". Beside them are the first trace,
// and the doubts and warnings of all, each once.
func JSON(w io.Writer, c Comparison) {
	var doubts []trace.Doubt
	var warnings []string
	for _, warning := range c.warnings() {
		warnings = append(warnings, warning.text())
		if warning.doubt != "" {
			doubts = append(doubts, trace.Doubt{Kind: warning.doubt, Message: warning.text()})
		}
	}
	jsonout.Write(w, jsonout.Object{
		jsonout.Field("trace", resultjson.Trace(c[0][0].Trace)),
		jsonout.Field("variants", resultjson.Each(c.columns(), variantObject)),
		jsonout.Field("doubts", resultjson.Each(doubts, resultjson.Doubt)),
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
		jsonout.Field("trace", append(name, resultjson.Trace(c.Trace)...)),
		jsonout.Field("measured_cost", config.MeasuredCost),
		jsonout.Field("summary", resultjson.Summary(c.Result.Summary)),
		jsonout.Field("doubts", resultjson.Each(c.Result.Doubts, resultjson.Doubt)),
		jsonout.Field("warnings", jsonout.Array(c.Result.Warnings)),
	}
}
