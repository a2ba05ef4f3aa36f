package htmlreport

import (
	"bytes"
	"embed"
	"html/template"
	"io"

	"github.com/aego-tools/aego/internal/render/timing"
	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/internal/words"
)

//go:embed assets
var assets embed.FS

// scripts are joined in this order, and share one scope.
var scripts = []string{"data.js", "words.js", "view.js", "draw.js", "details.js", "pointer.js", "main.js"}

const (
	// maxPageBytes keeps a report small enough to attach to a bug.
	maxPageBytes = 3_000_000
	// maxSingleFrames is how many frames of a replay are kept one by one, if they fit.
	maxSingleFrames = 250_000
	// maxEpisodes is how many episodes are listed, of all replays together.
	maxEpisodes = 1000
)

// A page is what assets/page.html shows. A part that is empty is left out.
type page struct {
	Subject, Name string
	Cards         []card
	Cause         timing.Cause // of the costliest episode
	Headlines     term.Facts
	Timeline      timeline
	List          episodeList
	Figures       []timing.FigureRow // of a comparison
	Summary       term.Facts
	Histogram     []histogramBar
	Heading       term.Facts

	Data   payload
	Script template.JS
}

// A card is one statement at the top of the page.
type card struct{ Label, Text, Class string }

var toneClasses = map[term.Tone]string{term.Bad: "grave", term.Good: "fine", term.Doubtful: "doubtful"}

func newCard(label, text string, tone term.Tone) card {
	return card{Label: label, Text: term.Clean(text), Class: toneClasses[tone]}
}

func cardsOf(facts term.Facts, tone term.Tone) []card {
	var cards []card
	for _, fact := range facts {
		cards = append(cards, newCard(fact.Label, fact.Text, tone))
	}
	return cards
}

// cleanFacts escapes control codes, which the template would let through.
func cleanFacts(facts term.Facts) term.Facts {
	for i := range facts {
		facts[i].Text = term.Clean(facts[i].Text)
	}
	return facts
}

var spaceBeforeUnit = words.Pattern(`(\d) (s|ms|min|h|fps|Hz)\b`)

// keepUnits keeps a line from ending between a number and its unit.
func keepUnits(text string) string { return spaceBeforeUnit().ReplaceAllString(text, "$1\u00a0$2") }

// write adds the replays to the page and writes it, with as many single frames as fit.
func (p page) write(w io.Writer, replays []replay, withScript bool) error {
	const minFrames = 1000
	markup, err := template.New("page.html").Funcs(template.FuncMap{"keepUnits": keepUnits}).
		ParseFS(assets, "assets/page.html", "assets/timeline.html", "assets/style.css")
	if err != nil {
		return err
	}
	p.List = listEpisodes(replays)
	// A frame seldom takes under two bytes, so more than these could not fit.
	frames := min(maxSingleFrames, int64(maxPageBytes/2/len(replays)))
	for {
		if err := p.addFrames(replays, frames, withScript); err != nil {
			return err
		}
		var out bytes.Buffer
		if err := markup.Execute(&out, p); err != nil {
			return err
		}
		if out.Len() <= maxPageBytes || frames <= minFrames {
			_, err := out.WriteTo(w)
			return err
		}
		frames = frames * 2 / 3
	}
}

// addFrames adds the timeline and, if withScript, the script and the data that it reads.
func (p *page) addFrames(replays []replay, frames int64, withScript bool) error {
	p.Timeline = newTimeline(replays)
	var data payloadWriter
	for i, r := range replays {
		episodes := p.List.ofLane(i)
		bars, err := r.bars(r.RankedEpisodes(r.result), frames)
		if err != nil {
			return err
		}
		p.Timeline.addLane(r, bars, episodes)
		data.addLane(r, bars, episodes)
	}
	if !withScript {
		return nil
	}
	var err error
	p.Data, err = data.finish(p.Timeline)
	if err != nil {
		return err
	}
	p.Script, err = joinScripts()
	return err
}

func joinScripts() (template.JS, error) {
	var joined []byte
	for _, name := range scripts {
		text, err := assets.ReadFile("assets/" + name)
		if err != nil {
			return "", err
		}
		joined = append(joined, text...)
	}
	return template.JS(joined), nil // our own files, with none of the user's text
}
