package validate

import (
	"fmt"
	"math"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate/clock"
)

// playableFPS is the frame rate down to which a game should keep full speed.
const playableFPS = 30

// engine checks the clock's settings together, which the engine never does.
func (c *checker) engine(v *schema.Values) {
	hz, delta, steps := v.Entry("fixedHz"), v.Entry("maxFrameDelta"), v.Entry("maxFixedSteps")
	lowest := clock.AegoLimits(v).LowestFullSpeed(1)
	if hz.Unread || delta.Unread || steps.Unread || lowest <= playableFPS+1e-9 {
		return
	}
	d := aegofile.Diagnostic{
		Rule: "slow-simulation", Severity: aegofile.Warning,
		Message: fmt.Sprintf("with these settings the simulation runs slow below %.4g frames a second", lowest),
		Fix:     &aegofile.Fix{},
	}
	var remedies []string
	mend := func(e *schema.Entry, literal string) {
		cause := e
		if cause.Field == nil {
			cause = hz
		}
		if remedies = append(remedies, "`"+e.Name+"="+literal+"`"); len(remedies) == 1 {
			d.Range = cause.Field.Range()
		}
		edits, _ := e.Assign(c.file, literal) // the block exists
		d.Fix.Edits = append(d.Fix.Edits, edits...)
	}
	if needed := math.Ceil(hz.Value.Number/playableFPS - 1e-12); needed > steps.Value.Number {
		mend(steps, aegofile.FormatNumber(needed))
	}
	if delta.Value.Number*playableFPS < 1 {
		mend(delta, "0.034")
	}
	d.Help = fmt.Sprintf("%s keeps full speed down to %d frames a second", strings.Join(remedies, " with "), playableFPS)
	d.Fix.Title = "Set " + strings.Join(remedies, " and ")
	c.report(d)
}
