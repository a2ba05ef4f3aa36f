package game

import (
	"strconv"

	"github.com/aego-tools/aego/aegofile"
)

// FixedYield is the literal n of `yield fixed(n)`. It matters only beside another version, so it is in no index.
const FixedYield Kind = "fixed yield"

// readYields finds each [FixedYield]. Its holder is its function, with its place among all the yields of that.
func readYields(source []byte) []Use {
	var uses []Use
	var script, function string
	yields := map[string]int{}
	r := scriptReader{source: source}
	for t := range tokensOf(source) {
		switch {
		case t.kind == '{' && r.is(r.back(2), "script"):
			script = string(r.text(r.back(1)))
		case t.kind == word && r.is(r.back(1), "func"):
			function = script + "." + string(r.text(t))
		case t.kind == word && r.is(t, "yield"):
			yields[function]++
		case t.kind == ')' && r.is(r.back(4), "yield") && r.is(r.back(3), "fixed") && r.back(2).kind == '(':
			literal := r.back(1)
			if n, err := strconv.ParseInt(string(r.text(literal)), 0, 64); err == nil {
				uses = append(uses, Use{
					Kind: FixedYield, Name: strconv.FormatInt(n, 10), Range: aegofile.Range{Start: literal.start, End: literal.end},
					Holder: &Holder{Block: "func", Label: function, Prop: strconv.Itoa(yields[function])},
				})
			}
		}
		r.recent[r.count%uint(len(r.recent))] = t
		r.count++
	}
	return uses
}
