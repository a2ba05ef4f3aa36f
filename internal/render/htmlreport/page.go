package htmlreport

import (
	"bytes"
	"embed"
	"html/template"
	"io"
	"strings"
	"sync"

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
type card struct {
	Label, Class string
	Text, Advice []phrase
}

// A phrase is a part of a sentence. It is a link if it has an address, which is what follows "#".
type phrase struct{ Text, Address string }

// namedPlace matches how a finding names frames or a span of time. The engine's numbers are not the report's.
var namedPlace = words.Pattern(`engine frames? \d+|\b[Ff]rames? (\d+)(?:-\d+)?|from (\d+:[\d:]+\.\d) to (\d+:[\d:]+\.\d)`)

// linkPlaces cuts a finding's text into phrases, so that each place that it names is a link.
func linkPlaces(text string) []phrase {
	var phrases []phrase
	rest := term.Clean(text)
	for rest != "" {
		found := namedPlace().FindStringSubmatch(rest)
		if found == nil {
			return append(phrases, phrase{Text: rest})
		}
		place := phrase{Text: found[0]}
		switch {
		case found[1] != "":
			place.Address = "frame=" + found[1]
		case found[2] != found[3]:
			place.Address = "view=" + found[2] + "-" + found[3]
		}
		before, after, _ := strings.Cut(rest, place.Text)
		phrases = append(phrases, phrase{Text: before}, place)
		rest = after
	}
	return phrases
}

var toneClasses = map[term.Tone]string{term.Bad: "grave", term.Good: "fine", term.Doubtful: "doubtful"}

func newCard(label, text string, tone term.Tone) card {
	return card{Label: label, Text: []phrase{{Text: term.Clean(text)}}, Class: toneClasses[tone]}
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

// href returns the attribute of a link within the page. The template would write its "=" as %3d.
func href(address string) template.HTMLAttr {
	return template.HTMLAttr(`href="#` + template.HTMLEscapeString(address) + `"`)
}

// markup returns the templates. They are our own files, so they parse.
var markup = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("page.html").Funcs(template.FuncMap{"keepUnits": keepUnits, "href": href}).
		ParseFS(assets, "assets/page.html", "assets/timeline.html", "assets/style.css"))
})

// write adds the replays to the page and writes it, with as many single frames as fit.
func (p page) write(w io.Writer, replays []replay, withScript bool) error {
	const minFrames = 1000
	p.List = listEpisodes(replays)
	for _, r := range replays {
		r.keepLongest(maxCauses / len(replays))
	}
	// A frame seldom takes under two bytes, so more than these could not fit.
	frames := min(maxSingleFrames, int64(maxPageBytes/2/len(replays)))
	for {
		if err := p.addFrames(replays, frames, withScript); err != nil {
			return err
		}
		var out bytes.Buffer
		if err := markup().Execute(&out, p); err != nil {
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
