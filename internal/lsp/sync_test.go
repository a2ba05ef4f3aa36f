package lsp

import (
	"encoding/json"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/validate"
)

// longProject has 200 lines.
func longProject() string {
	src := "project version=1 {\n  module=\"game\"\n  engine { fixedHz=60 }\n  input version=2 {\n"
	var actions []string
	for i := range 39 {
		actions = append(actions, fmt.Sprintf("Act%d", i))
		src += fmt.Sprintf("    action {\n      name=Act%d\n", i)
		src += "      type=axis1\n      bind=[\"Key.A/Key.D\", \"Pad.LeftX\"]\n    }\n"
	}
	return src + "    context { name=Play actions=[" + strings.Join(actions, ", ") + "] }\n} }\n"
}

// keystroke alternately breaks and mends the value of fixedHz.
func keystroke(i int) textEdit {
	edit := textEdit{Range: span{position{2, 20}, position{2, 21}}, NewText: "0"}
	if i%2 == 1 {
		edit.NewText = ";"
	}
	return edit
}

func TestMemoryIsFlatOverManyEdits(t *testing.T) {
	c := start(t, "")
	c.open("project version=1 {\n  module=\"game\"\n  engine { fixedHz=60 }\n}\n")
	heapAfter := func(edits int) int64 {
		for i := range edits {
			c.change(keystroke(i))
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	before := heapAfter(100)
	assert.Less(t, heapAfter(10_000)-before, int64(160_000), "under 16 bytes an edit")
}

// BenchmarkChange runs from a change to its diagnostics, and compares that with the check alone.
func BenchmarkChange(b *testing.B) {
	b.Run("server", func(b *testing.B) {
		c := start(b, "")
		c.open(longProject())
		for i := 0; b.Loop(); i++ {
			c.change(keystroke(i))
		}
	})
	b.Run("check", func(b *testing.B) {
		src := []byte(longProject())
		for b.Loop() {
			f, err := aegofile.Parse(src)
			require.NoError(b, err)
			validate.Check(f, validate.Options{})
		}
	})
}

// BenchmarkSymbols outlines a file of one line with 25,000 fields, and compares that with its check.
func BenchmarkSymbols(b *testing.B) {
	src := []byte(`project { name="Луна" native=true own {` + strings.Repeat(" a=1", 25_000) + " } }\n")
	d := &document{buffer: buffer{text: newText(src, encodingUTF16)}, client: capabilities{nestedSymbols: true}}
	b.Run("check", func(b *testing.B) {
		for b.Loop() {
			d.check()
		}
	})
	b.Run("symbols", func(b *testing.B) {
		d.check()
		for b.Loop() {
			d.text = newText(src, encodingUTF16)
			_, err := d.symbols(queryParams{})
			require.NoError(b, err)
		}
	})
}

// clientPosition works out the position of a UTF-16 offset as a client would. It
// reports false inside a surrogate pair or a CRLF, where no cursor can be.
func clientPosition(units []uint16, at int) (position, bool) {
	if 0 < at && at < len(units) {
		splitsPair := utf16.DecodeRune(rune(units[at-1]), rune(units[at])) != utf8.RuneError
		splitsCRLF := units[at-1] == '\r' && units[at] == '\n'
		if splitsPair || splitsCRLF {
			return position{}, false
		}
	}
	before := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(utf16.Decode(units[:at])))
	lastLine := before[strings.LastIndex(before, "\n")+1:]
	return position{Line: strings.Count(before, "\n"), Character: len(utf16.Encode([]rune(lastLine)))}, true
}

// FuzzEdit compares an edit with the same one on UTF-16 units, as a client makes
// it, and then asks every question at its end.
func FuzzEdit(f *testing.F) {
	const project = "project {\r\n name=\"😀я\" input version=2 { action { bind=[\"Key.A\"] } }\n}"
	f.Add(project, uint16(20), uint16(3), "\n physics { collide { A=[")
	f.Add("scenario { events=[\"1:pause\"] machine \"m\" {} }", uint16(9), uint16(0), "engine < fixedHz=1e-9 >;")
	f.Fuzz(func(t *testing.T, src string, offset, length uint16, insert string) {
		units := utf16.Encode([]rune(src))
		from := min(int(offset), len(units))
		to := min(from+int(length), len(units))
		start, startOK := clientPosition(units, from)
		end, endOK := clientPosition(units, to)
		if !startOK || !endOK || !utf8.ValidString(src) || !utf8.ValidString(insert) {
			return
		}
		const format = `{"textDocument":{"text":%s},"contentChanges":[{"range":%s,"text":%s}]}`
		raw := fmt.Appendf(nil, format, asJSON(src), asJSON(span{start, end}), asJSON(insert))
		var p syncParams
		require.NoError(t, json.Unmarshal(raw, &p))

		s := newServer(io.Discard, "")
		d := &document{buffer: buffer{text: newText([]byte(src), encodingUTF16)}}
		s.documents[""] = d
		s.client.takesActions = true
		d.change(p)
		d.check()
		require.Equal(t, string(utf16.Decode(units[:from]))+insert+string(utf16.Decode(units[to:])), string(d.src))

		for name, method := range s.methods {
			isQuery := strings.HasPrefix(name, "textDocument/") && !strings.Contains(name, "/did")
			if isQuery {
				answer, err := method(fmt.Appendf(nil, `{"position":%s,"range":{"end":%[1]s},"newName":"N"}`, asJSON(end)))
				if answer.later != nil {
					_, err = answer.later()
				}
				mayRefuse := strings.HasSuffix(strings.ToLower(name), "rename")
				require.True(t, err == nil || mayRefuse, "%s: %v", name, err)
			}
		}
		if d.file != nil && !d.file.HasErrors() && !strings.Contains(string(d.src), "|") {
			want, err := aegofile.Format(d.file)
			require.NoError(t, err)
			require.Equal(t, string(want), apply(string(d.src), d.formatting(queryParams{})))
		}
	})
}
