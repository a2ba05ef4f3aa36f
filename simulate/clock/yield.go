package clock

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A Yield is what a coroutine waits for.
type Yield struct {
	text    string
	pass    pass    // the one that ends the wait
	count   int64   // how many of those passes it lasts at least
	seconds float64 // rounded to float32, as the engine holds it
}

// A yieldForm is one kind of yield.
type yieldForm struct {
	name    string
	pass    pass
	isTimed bool // its argument is seconds, not a count of passes
}

var yieldForms = []yieldForm{
	{name: "wait", pass: gamePass, isTimed: true},
	{name: "waitUnscaled", pass: unscaledPass, isTimed: true},
	{name: "frames", pass: gamePass},
	{name: "fixed", pass: fixedPass},
}

const largestYieldArgument = 1e9

func (f yieldForm) String() string {
	if f.isTimed {
		return f.name + "(SECONDS)"
	}
	return f.name + "(N)"
}

// accepts reports whether x is a valid argument. NaN is not.
func (f yieldForm) accepts(x float64) bool {
	return math.Abs(x) <= largestYieldArgument && (f.isTimed || x == math.Trunc(x))
}

// Yields lists the forms that [ParseYield] reads.
func Yields() []string {
	var forms []string
	for _, form := range yieldForms {
		forms = append(forms, form.String())
	}
	return forms
}

// ParseYield reads a yield such as `wait(0.5)`.
func ParseYield(text string) (Yield, error) {
	y := Yield{text: strings.Join(strings.Fields(text), ""), count: 1}
	name, rest, _ := strings.Cut(y.text, "(")
	argument, isClosed := strings.CutSuffix(rest, ")")
	i := slices.IndexFunc(yieldForms, func(form yieldForm) bool { return form.name == name })
	if i < 0 || !isClosed {
		return y, fmt.Errorf("%q is not a yield; the yields are %s", text, strings.Join(Yields(), ", "))
	}
	form := yieldForms[i]
	x, err := strconv.ParseFloat(argument, 64)
	if err != nil || !form.accepts(x) {
		return y, fmt.Errorf("%q must be written %s, with a plain number up to 1e9", text, form)
	}
	y.pass = form.pass
	switch {
	case !form.isTimed:
		y.count = max(int64(x), 1)
	case toFloat32(x) > 0:
		y.seconds = toFloat32(x)
	default: // either wait for no time is frames(1)
		y.pass = gamePass
	}
	return y, nil
}

// String returns the yield as it was written, without spaces.
func (y Yield) String() string { return y.text }
