package column

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/aego-tools/aego/simulate/trace/internal/number"
)

// A Sample is the headings and first rows of a table, from which its columns are judged.
type Sample struct {
	Headings   []string // empty ones if there is no header
	Units      []string // from a line below the header
	HeaderLine int64    // 0 if there is none
	Rows       []Row
	IsWhole    bool // there are no further rows
}

// A Row is a row of a sample. Its cells are trimmed.
type Row struct {
	Line  int64
	Cells []string
}

// Cells returns the sample's cells of a column, without the missing ones.
func (s *Sample) Cells(index int) []string {
	var cells []string
	for _, row := range s.Rows {
		if index < len(row.Cells) && !number.IsMissing([]byte(row.Cells[index])) {
			cells = append(cells, row.Cells[index])
		}
	}
	return cells
}

// Style returns how a column writes its numbers.
func (s *Sample) Style(index int) number.Style { return number.StyleOf(s.Cells(index)) }

// Name returns what messages call a column.
func (s *Sample) Name(index int) string {
	if index < len(s.Headings) && s.Headings[index] != "" {
		return s.Headings[index]
	}
	return unnamed + strconv.Itoa(index+1)
}

// unnamed precedes the number of a column without a heading.
const unnamed = "column "

func (s *Sample) listNames() string {
	const shown = 40
	var names []string
	for i := range min(len(s.Headings), shown) {
		names = append(names, s.Name(i))
	}
	if len(s.Headings) > shown {
		names = append(names, fmt.Sprintf("and %d more", len(s.Headings)-shown))
	}
	return strings.Join(names, ", ")
}

// IsNumeric reports whether at least half of a column's cells are numbers.
func (s *Sample) IsNumeric(index int) bool {
	cells := s.Cells(index)
	numbers := 0
	for _, cell := range cells {
		if number.Is(cell) {
			numbers++
		}
	}
	return numbers > 0 && 2*numbers >= len(cells)
}

// IsCounter reports whether a column numbers the frames, by its heading or by its cells.
func (s *Sample) IsCounter(index int) bool {
	cells := s.Cells(index)
	isAlone := len(s.Headings) == 1
	if IsCounterName(s.Headings[index]) {
		// A list that is called `frames` holds their times.
		return !s.holdsFractions(index) && (!isAlone || CountsUp(cells) || len(cells) < 2)
	}
	if slices.Contains(shortCounterNames, Fold(s.Headings[index])) && !isAlone && !s.holdsFractions(index) {
		return true
	}
	opensOnlyRow := index == 0 && len(cells) == 1 && number.AllDigits([]byte(cells[0]))
	return !isAlone && (CountsUp(cells) || opensOnlyRow)
}

// holdsFractions reports whether most of a column's cells have a unit or are no whole numbers.
func (s *Sample) holdsFractions(index int) bool {
	cells := s.Cells(index)
	fractions := 0
	for _, cell := range cells {
		if _, isWhole := ParseCount([]byte(cell)); !isWhole && number.Is(cell) {
			fractions++
		}
	}
	return 2*fractions > len(cells)
}

// ParseCount reads a whole number, which may have thousands separators or end in `.0`.
func ParseCount(cell []byte) (int64, bool) {
	const tooMany = 1 << 53
	if d, ok := number.ParseDigits(cell, '.'); ok && d.Exp == 0 {
		return int64(d.Digits), d.Digits < tooMany
	}
	q, ok := number.Counts.Parse(cell)
	x := q.Float()
	if !ok || q.Unit != number.NoUnit || q.Negative || x >= tooMany || x != math.Trunc(x) {
		return 0, false
	}
	return int64(x), true
}

// name understands a column's heading, in the light of its first cell.
func (s *Sample) name(index int) name {
	var first number.Quantity
	if len(s.Rows) > 0 && index < len(s.Rows[0].Cells) {
		first, _ = number.Points.Parse([]byte(s.Rows[0].Cells[index]))
	}
	return parseNameOver(s.Headings[index], first.Unit)
}

// CountsUp reports whether the cells are whole numbers that rise, mostly by one.
func CountsUp(cells []string) bool {
	var previous int64
	byOne := 0
	for i, cell := range cells {
		n, err := strconv.ParseInt(strings.TrimSuffix(cell, ".0"), 10, 64)
		if err != nil || i > 0 && n <= previous {
			return false
		}
		if i > 0 && n == previous+1 {
			byOne++
		}
		previous = n
	}
	return byOne > 0 && 2*byOne >= len(cells)-1
}
