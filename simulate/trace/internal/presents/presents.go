// Package presents finds the game's frames in a PresentMon table, which has a row
// for each present of every process.
package presents

import (
	"errors"
	"io"
	"slices"

	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace/internal/column"
	"github.com/aego-tools/aego/simulate/trace/internal/doubt"
	"github.com/aego-tools/aego/simulate/trace/internal/number"
	"github.com/aego-tools/aego/simulate/trace/internal/stream"
	"github.com/aego-tools/aego/simulate/trace/internal/table"
)

// A Game is the stream that was chosen.
type Game struct {
	Stream   *stream.Stream
	Spool    *stream.Spool // holds its frames; the caller must close it
	Column   string
	Unit     number.Unit
	Warnings []string
	Doubts   []doubt.Doubt
}

// Read reads the table to its end, and chooses the game's stream.
func Read(t *table.Table, times column.Request, wanted stream.Request) (Game, error) {
	s := &sorter{table: t, request: times, spool: stream.NewSpool(), byKey: map[string]*swapchain{}}
	defer t.StopSkimming()
	game, err := s.readAndChoose(wanted)
	if err != nil {
		return Game{}, errors.Join(err, s.spool.Close())
	}
	return game, nil
}

func (s *sorter) readAndChoose(wanted stream.Request) (Game, error) {
	if err := s.chooseColumns(); err != nil {
		return Game{}, err
	}
	game := Game{Spool: s.spool, Column: s.columns.name(), Unit: s.columns.times[0].Unit}
	for s.table.Rows.Next() {
		if !s.readUsualRow() {
			if err := s.readRow(); err != nil {
				return Game{}, err
			}
		} else if s.table.Rows.EndsBlock() {
			s.skim()
		}
	}
	if err := s.table.End(); !errors.Is(err, io.EOF) {
		return Game{}, err
	}
	var streams []*stream.Stream
	for _, chain := range s.chains {
		streams = append(streams, &chain.Stream)
	}
	if wanted.Swapchain == "" {
		streams = stream.JoinSuccessors(streams)
	}
	chosen, err := stream.Pick(streams, wanted)
	if err != nil {
		return Game{}, err
	}
	game.Stream = chosen
	game.Doubts = slices.Concat(s.cellDoubts(), stream.LeftOut(streams, chosen, wanted))
	var previous *swapchain
	for _, id := range chosen.IDs() {
		chain := s.chains[id]
		if chain.fault != nil {
			return Game{}, chain.fault
		}
		s.skipped.Merge(chain.skipped)
		game.Doubts = doubt.Merge(game.Doubts, chain.weigh(previous)...)
		previous = chain
	}
	game.Warnings = s.skipped.Warnings()
	return game, nil
}

// weigh returns the doubts about a swap chain, and about its taking over from the previous one, which may be nil.
func (c *swapchain) weigh(previous *swapchain) []doubt.Doubt {
	c.readClock()
	evidence := doubt.Evidence{Clocks: []*doubt.Clock{&c.clock}, EveryFrame: "record again with no rows left out, not even dropped frames"}
	doubts := slices.Concat(c.doubts, evidence.Weigh())
	if previous == nil || previous.Captures.Last != c.Captures.First {
		return doubts
	}
	// No row gives the time that it took to make the new swap chain.
	const noticeable = 0.05
	if gap := previous.clock.GapTo(&c.clock); gap > noticeable {
		doubts = append(doubts, doubt.New(doubt.Partial, "no frame covers the %s before line %d, where swap chain %s takes over, so a hitch is missing; "+
			"replay each by itself with --swapchain, or record without a change of display mode", clock.FormatDuration(gap), c.Lines.First, c.Part))
	}
	return doubts
}
