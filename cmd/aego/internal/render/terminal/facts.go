package terminal

import (
	"fmt"
	"io"
	"strings"
)

// A fact is a labelled line of a heading or a summary.
type Fact struct{ Label, Text string }

const labelWidth = 10

func WriteFacts(w io.Writer, style Style, labels Tone, facts []Fact) {
	for _, f := range facts {
		label := style.Paint(labels, f.Label) + strings.Repeat(" ", max(labelWidth-Width(f.Label), 1))
		for _, line := range Wrap(Clean(f.Text), PageWidth-labelWidth) {
			fmt.Fprintln(w, label+line)
			label = strings.Repeat(" ", labelWidth)
		}
	}
}
