package htmlreport

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"html/template"
	"slices"

	"github.com/aego-tools/aego/internal/render/timing"
)

// A payload is what the script reads, in two parts, each gzipped and in base64.
type payload struct {
	Outline template.HTML // an outline in JSON
	Bars    template.HTML // each lane's bars, one lane after another
}

// The types below are mirrored in assets/data.js. Times are seconds.

type outline struct {
	Time      timeAxis      `json:"time"`
	Length    lengthAxis    `json:"length"`
	MostSteps int64         `json:"mostSteps"`
	Lanes     []laneOutline `json:"lanes"`
}

type laneOutline struct {
	Title           string                 `json:"title"`
	TimeTitle       string                 `json:"timeTitle"` // of the column that says when a frame began
	Bars            int                    `json:"count"`
	HasEngineFrames bool                   `json:"hasEngineFrames"`
	Episodes        []episodeOutline       `json:"episodes,omitempty"`
	Marks           []markOutline          `json:"marks,omitempty"`
	Causes          map[int64]causeOutline `json:"causes"` // by frame
}

type causeOutline struct {
	Name    string  `json:"name"`
	Account account `json:"account"`
}

type episodeOutline struct {
	ID      string  `json:"id"`
	From    float64 `json:"from"`
	To      float64 `json:"to"`
	First   int64   `json:"first"`
	Last    int64   `json:"last"`
	Worst   int64   `json:"worst"`
	Title   string  `json:"title"`
	Account account `json:"account"`
}

type markOutline struct {
	ID    string  `json:"id"` // the address that shows it
	From  float64 `json:"from"`
	To    float64 `json:"to"`
	Text  string  `json:"text"`
	Title string  `json:"title"`
}

// An account is a paragraph with a table, which may be empty. The script gets it as HTML.
type account struct {
	Text  string
	Table timing.List
}

// MarshalText escapes the user's text as the page does.
func (a account) MarshalText() ([]byte, error) {
	var out bytes.Buffer
	err := markup().ExecuteTemplate(&out, "account", a)
	return out.Bytes(), err
}

type payloadWriter struct {
	lanes []laneOutline
	bars  []byte
}

func (p *payloadWriter) addLane(r replay, bars []frameBar, episodes []listedEpisode) {
	made := laneOutline{Title: r.title, Bars: len(bars), HasEngineFrames: r.Trace.Profiled, Causes: r.causes(episodes), TimeTitle: "time"}
	if len(r.Run.Config().Model.Headings) > 0 { // as in the terminal, since an engine may have a clock named time
		made.TimeTitle = "at"
	}
	for _, e := range episodes {
		made.Episodes = append(made.Episodes, outlineEpisode(r, e))
	}
	p.lanes = append(p.lanes, made)
	p.bars = append(p.bars, encodeBars(bars)...)
}

func outlineEpisode(r replay, listed listedEpisode) episodeOutline {
	e := listed.episode
	return episodeOutline{
		ID:      listed.ID,
		From:    e.Start,
		To:      e.End,
		First:   e.FirstFrame,
		Last:    e.LastFrame,
		Worst:   e.WorstFrame,
		Title:   listed.Kind + " at " + listed.When,
		Account: account{Text: listed.summary(), Table: r.ListMembers(e.Rows)},
	}
}

func (p *payloadWriter) finish(line timeline) (payload, error) {
	for i, drawn := range line.Lanes {
		for _, b := range slices.Concat(drawn.Marks, drawn.Ended) {
			p.lanes[i].Marks = append(p.lanes[i].Marks, markOutline{ID: b.ID, From: b.from, To: b.to, Text: b.Text, Title: b.Title})
		}
	}
	text, err := json.Marshal(outline{Time: line.Time, Length: line.Length, MostSteps: line.MostSteps, Lanes: p.lanes})
	if err != nil {
		return payload{}, err
	}
	return payload{Outline: pack(text), Bars: pack(p.bars)}, nil
}

// pack returns base64, which is safe in HTML as it is. Escaping would lengthen each "+".
func pack(data []byte) template.HTML {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write(data) // a buffer does not fail
	_ = w.Close()
	return template.HTML(base64.StdEncoding.EncodeToString(packed.Bytes()))
}

// encodeBars returns the bars as assets/data.js reads them: a column of varints for each
// field, since like values compress best side by side.
func encodeBars(bars []frameBar) []byte {
	const extentFields = 4
	var columns [deltaFields + extentFields][]byte
	var before pageFrame
	for _, bar := range bars {
		f := bar.Worst
		delta := f.deltaFrom(before)
		before = f
		for i, field := range delta.fields() {
			columns[i] = binary.AppendVarint(columns[i], *field)
		}
		extent := [extentFields]int64{f.Number - bar.First, bar.Last - f.Number, int64(f.Start - bar.From), int64(bar.To - f.end())}
		for i, value := range extent {
			columns[deltaFields+i] = binary.AppendVarint(columns[deltaFields+i], value)
		}
	}
	return slices.Concat(columns[:]...)
}
