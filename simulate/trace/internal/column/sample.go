package column

import (
	"fmt"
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
	if isCounterName(s.Headings[index]) {
		return true
	}
	cells := s.Cells(index)
	opensOnlyRow := index == 0 && len(cells) == 1 && number.AllDigits([]byte(cells[0]))
	return len(s.Headings) > 1 && (CountsUp(cells) || opensOnlyRow)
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
