package timing

import (
	"cmp"
	"slices"
	"strings"

	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/simulate/clock"
)

// The spaces between columns. Groups stand further apart if there is room.
const (
	columnGap      = 2
	widestGroupGap = 4
)

// A grid lays columns out in a terminal, in groups under a heading.
type grid struct {
	groups   []gridGroup
	groupGap int
	hidden   int    // columns that did not fit
	cell     []byte // reused for each
}

type gridGroup struct {
	heading string
	columns []gridColumn
}

type gridColumn struct {
	tableColumn
	width  int
	hidden bool
}

// newGrid sizes the columns to the rows, and fits them in room terminal columns:
// first by moving the groups closer, then by hiding those of low priority.
func newGrid(all []tableColumn, rows []clock.Row, room int) *grid {
	columns := measure(all, rows)
	for gap := widestGroupGap; gap > columnGap; gap-- {
		if g := arrange(columns, gap); g.width() <= room {
			return g
		}
	}
	var optional []*gridColumn
	for i := range columns {
		if columns[i].priority != essential {
			columns[i].hidden = true
			optional = append(optional, &columns[i])
		}
	}
	slices.SortStableFunc(optional, func(a, b *gridColumn) int { return cmp.Compare(b.priority, a.priority) })
	for _, column := range optional {
		column.hidden = false
		if arrange(columns, columnGap).width() > room {
			column.hidden = true // a narrower one may still fit
		}
	}
	return arrange(columns, columnGap)
}

// measure makes each column as wide as its title and its widest cell.
func measure(all []tableColumn, rows []clock.Row) []gridColumn {
	columns := make([]gridColumn, len(all))
	for i, column := range all {
		width := term.Width(column.title)
		for r := range rows {
			width = max(width, cellWidth(column.cell(nil, &rows[r])))
		}
		columns[i] = gridColumn{tableColumn: column, width: width}
	}
	return columns
}

// arrange groups the columns that are not hidden.
func arrange(columns []gridColumn, groupGap int) *grid {
	g := &grid{groupGap: groupGap}
	var previous columnGroup
	for _, column := range columns {
		if column.hidden {
			g.hidden++
			continue
		}
		if len(g.groups) == 0 || column.group != previous {
			g.groups = append(g.groups, gridGroup{})
		}
		last := &g.groups[len(g.groups)-1]
		last.columns = append(last.columns, column)
		previous = column.group
	}
	for i := range g.groups {
		g.groups[i].fitHeading()
	}
	return g
}

// fitHeading takes the group's short name if its full one is too wide, and
// widens the first column if that is too wide as well.
func (g *gridGroup) fitHeading() {
	first := &g.columns[0]
	g.heading = first.group.name
	if term.Width(g.heading) > g.width() && first.group.short != "" {
		g.heading = first.group.short
	}
	first.width += max(term.Width(g.heading)-g.width(), 0)
}

func (g *gridGroup) width() int {
	width := columnGap * (len(g.columns) - 1)
	for _, column := range g.columns {
		width += column.width
	}
	return width
}

// centredHeading returns the heading, on a rule as wide as the group if there is room.
func (g *gridGroup) centredHeading() string {
	const ruleAndSpaces = 4 // at least "─ " before the heading and " ─" after it
	heading := g.heading
	fill := " "
	if heading != "" && g.width() >= term.Width(heading)+ruleAndSpaces {
		heading = " " + heading + " "
		fill = "─"
	}
	spare := g.width() - term.Width(heading)
	return strings.Repeat(fill, spare/2) + heading + strings.Repeat(fill, spare-spare/2)
}

func (g *grid) width() int {
	width := g.groupGap * (len(g.groups) - 1)
	for i := range g.groups {
		width += g.groups[i].width()
	}
	return width
}

// marginWidth returns the width of the leftmost column, which numbers the frames.
func (g *grid) marginWidth() int { return g.groups[0].columns[0].width }

func (g *grid) groupLine() string {
	var headings []string
	for i := range g.groups {
		headings = append(headings, g.groups[i].centredHeading())
	}
	return strings.TrimRight(strings.Join(headings, term.Spaces(g.groupGap)), " ")
}

func (g *grid) titleLine() string {
	line, _ := g.appendLine(nil, nil)
	return string(line)
}

// appendLine appends a row's cells, or for nil the titles, each aligned to its column's
// right edge. It also returns the width of what it appended.
func (g *grid) appendLine(out []byte, row *clock.Row) (line []byte, width int) {
	gap := 0
	for _, group := range g.groups {
		for i := range group.columns {
			column := &group.columns[i]
			if row == nil {
				g.cell = append(g.cell[:0], column.title...)
			} else {
				g.cell = column.cell(g.cell[:0], row)
			}
			filled := cellWidth(g.cell)
			spaces := gap + max(column.width-filled, 0)
			for range spaces {
				out = append(out, ' ')
			}
			out = append(out, g.cell...)
			width += spaces + filled
			gap = columnGap
		}
		gap = g.groupGap
	}
	return out, width
}

// cellWidth is [term.Width], but quick for ASCII.
func cellWidth(cell []byte) int {
	for _, c := range cell {
		if c < ' ' || c > '~' {
			return term.Width(string(cell))
		}
	}
	return len(cell)
}
