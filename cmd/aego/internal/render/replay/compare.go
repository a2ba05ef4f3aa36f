package replay

import (
	"fmt"
	"io"
	"strings"

	"github.com/aego-tools/aego/cmd/aego/internal/render/internal/jsonout"
	"github.com/aego-tools/aego/cmd/aego/internal/render/internal/resultjson"
	"github.com/aego-tools/aego/cmd/aego/internal/render/terminal"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate"
)

// A Variant is one of several replays of a trace.
type Variant struct {
	Name     string // as the user gave it
	Model    string
	Settings *schema.Values
	Summary  simulate.Summary
	// HasMeasuredCost is set if its steps cost what the trace measured.
	HasMeasuredCost bool
}

const maxVariantWidth = 16

// shortName heads a variant's column. A model's name is enough, since its settings
// are listed above the table.
func (v Variant) shortName() string {
	name := v.Name
	if strings.HasPrefix(name, v.Model+":") {
		name = v.Model
	}
	return terminal.Shorten(terminal.Clean(name), maxVariantWidth)
}

// Compare writes the variants side by side, and marks what differs from the first.
// Of result it takes what they share: the trace and its doubts.
func Compare(w io.Writer, style terminal.Style, result simulate.Result, variants []Variant) {
	var facts terminal.Facts
	facts.Add("Trace", describeTrace(result.Trace))
	if variants[0].HasMeasuredCost { // a step cost holds for all the variants
		facts.Add("With", measuredCost)
	}
	facts.Add("Frames", terminal.Grouped(variants[0].Summary.Frames))
	var columns []summaryColumn
	for i, variant := range variants {
		number := fmt.Sprintf("[%d]", i+1)
		facts.Add(number, variant.Name+": "+assignments(variant.Settings))
		columns = append(columns, newSummaryColumn(number+" "+variant.shortName(), variant.Summary))
	}
	terminal.WriteFacts(w, style, terminal.Strong, facts)
	terminal.WriteFacts(w, style, terminal.Doubtful, doubtMark(result.Doubts))
	writeSideBySide(w, style, columns)
	fmt.Fprintln(w)
	fmt.Fprintln(w, style.Paint(terminal.Faint, "* differs from [1]"))
}

// CompareJSON writes each variant's summary, and the trace, doubts and warnings of result.
func CompareJSON(w io.Writer, result simulate.Result, variants []Variant) {
	jsonout.Write(w, jsonout.Object{
		jsonout.Field("trace", resultjson.Trace(result.Trace)),
		jsonout.Field("variants", resultjson.Each(variants, variantObject)),
		jsonout.Field("doubts", resultjson.Each(result.Doubts, resultjson.Doubt)),
		jsonout.Field("warnings", jsonout.Array(result.Warnings)),
	})
}

func variantObject(v Variant) jsonout.Object {
	return jsonout.Object{
		jsonout.Field("name", v.Name),
		jsonout.Field("model", v.Model),
		jsonout.Field("settings", jsonout.Values(v.Settings)),
		jsonout.Field("summary", resultjson.Summary(v.Summary)),
	}
}
