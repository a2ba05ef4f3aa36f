package trace

import (
	"bytes"
	"fmt"
	"slices"
)

// sideColumns reads what a plain row says beside its frame time.
type sideColumns struct {
	*table
	event, scale, paused int // -1 where absent
	scaleStyle           style
	interned             map[string]string
}

func isSideColumn(name string) bool {
	return slices.Contains([]string{"event", "events", "scale", "timescale", "timetimescale", "paused"}, fold(name))
}

// sideReader returns the function that reads them, or nil if the table has none.
func sideReader(t *table, c *column) func(*Batch) error {
	s := &sideColumns{
		table: t, interned: map[string]string{},
		event: indexOf(t.columns, "event", "events"), scale: indexOf(t.columns, "scale", "timescale", "timetimescale"), paused: indexOf(t.columns, "paused"),
	}
	if max(s.event, s.scale, s.paused) < 0 {
		return nil
	}
	if s.scale >= 0 {
		s.scaleStyle = styleOf(t.sampled(s.scale))
		if base, _ := parseName(c.name); base == "deltatime" {
			t.warnings = append(t.warnings, fmt.Sprintf("%q is scaled already, so %q scales it a second time; record unscaledDeltaTime instead", c.name, t.columns[s.scale]))
		}
	}
	return s.read
}

func (s *sideColumns) read(b *Batch) error {
	if s.isShort() {
		return nil
	}
	c := Control{Index: len(b.Walls), Line: s.line, Events: s.events()}
	if cell := s.cell(s.scale); !isMissing(cell) {
		q, ok := s.scaleStyle.parse(cell)
		if !ok || q.unit != noUnit {
			return s.badCell(s.scale, "a time scale, such as 0.5")
		}
		if c.Scale, c.HasScale = q.float(), true; q.negative {
			c.Scale = -c.Scale
		}
	}
	if cell := trim(s.cell(s.paused)); !isMissing(cell) {
		if c.Paused, c.HasPaused = isOneOf(cell, "true", "1", "yes", "y", "on", "1.0"), true; !c.Paused && !isOneOf(cell, "false", "0", "no", "n", "off", "0.0") {
			return s.badCell(s.paused, "true or false")
		}
	}
	if c.Events != "" || c.HasScale || c.HasPaused {
		b.Controls = append(b.Controls, c)
	}
	return nil
}

func (s *sideColumns) events() string {
	cell := s.cell(s.event)
	if cell != nil && s.layout.sep == sepSpaces && s.event == len(s.columns)-1 { // its spaces do not end the cell
		cell = s.cells(s.event, s.count)
	}
	if isMissing(cell) {
		return ""
	}
	events, ok := s.interned[string(cell)]
	if !ok {
		if len(s.interned) >= 1024 {
			clear(s.interned)
		}
		events = text(cell)
		s.interned[string(cell)] = events
	}
	return events
}

func isOneOf(cell []byte, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return bytes.EqualFold(cell, []byte(word)) })
}
