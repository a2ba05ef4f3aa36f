package replay

import (
	"slices"
	"strings"

	"github.com/aego-tools/aego/cmd/aego/internal/render/terminal"
	"github.com/aego-tools/aego/simulate/clock"
)

// A grid lays columns out in a terminal. Columns of one group stand closer than
// groups do, under the group's name.
type grid struct {
	columns []column
	hidden  int // columns that did not fit
	gap     int // between groups
}

// newGrid sizes the columns to the rows, and keeps those of most worth that
// leave room for notes of that width.
func newGrid(all []column, rows []clock.Row, notes int) *grid {
	var worths []int
	for i := range all {
		all[i].width, worths = terminal.Width(all[i].Title), append(worths, all[i].Worth)
		for r := range rows {
			all[i].width = max(all[i].width, terminal.Width(all[i].Cell(&rows[r])))
		}
	}
	for gap := 4; gap > 2; gap-- {
		if g := arrange(all, gap, func(int) bool { return true }); g.width()+notes <= terminal.PageWidth {
			return g
		}
	}
	kept := map[int]bool{}
	keeps := func(i int) bool { return kept[i] || all[i].Worth == essential }
	slices.Sort(worths)
	for _, worth := range slices.Backward(slices.Compact(worths)) {
		for i := range all {
			if all[i].Worth == worth {
				kept[i] = true
				kept[i] = arrange(all, 2, keeps).width()+notes <= terminal.PageWidth
			}
		}
	}
	return arrange(all, 2, keeps)
}

func arrange(all []column, gap int, keeps func(int) bool) *grid {
	g := &grid{gap: gap}
	for i, c := range all {
		if keeps(i) {
			g.columns = append(g.columns, c)
		} else {
			g.hidden++
		}
	}
	for start := 0; start < len(g.columns); {
		end, span := g.group(start)
		first := &g.columns[start]
		if first.heading = first.Group; terminal.Width(first.Group) > span && first.shortGroup != "" {
			first.heading = first.shortGroup
		}
		first.width += max(terminal.Width(first.heading)-span, 0)
		start = end
	}
	return g
}

// group returns the end and the width of the group that starts at a column.
func (g *grid) group(start int) (end, span int) {
	span = g.columns[start].width
	for end = start + 1; end < len(g.columns) && g.columns[end].Group == g.columns[start].Group; end++ {
		span += 2 + g.columns[end].width
	}
	return end, span
}

func (g *grid) lead(i int) string {
	switch {
	case i == 0:
		return ""
	case g.columns[i].Group == g.columns[i-1].Group:
		return "  "
	}
	return "    "[:g.gap]
}

func (g *grid) width() int { return terminal.Width(g.line(func(column) string { return "" })) }

func (g *grid) line(cell func(column) string) string {
	var b strings.Builder
	for i, c := range g.columns {
		b.WriteString(g.lead(i) + terminal.PadLeft(cell(c), c.width))
	}
	return b.String()
}

// groupLine names the groups, each centred on a rule as wide as its columns.
func (g *grid) groupLine() string {
	var b strings.Builder
	for start := 0; start < len(g.columns); {
		end, span := g.group(start)
		name, fill := g.columns[start].heading, " "
		if name != "" && span >= terminal.Width(name)+4 {
			name, fill = " "+name+" ", "─"
		}
		spare := max(span-terminal.Width(name), 0)
		b.WriteString(g.lead(start) + strings.Repeat(fill, spare/2) + name + strings.Repeat(fill, spare-spare/2))
		start = end
	}
	return strings.TrimRight(b.String(), " ")
}
