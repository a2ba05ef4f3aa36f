package validate

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
)

// syntax passes on the parser's diagnostics. The parser knows no setting, so
// only here can `100ms` become 0.1 for one field and 100 for another.
func (c *checker) syntax() {
	settings := map[aegofile.Range]*schema.Setting{}
	for _, v := range c.root.All() {
		for _, e := range v.Entries {
			for _, f := range e.Fields {
				if f.Value.Kind == aegofile.Invalid {
					settings[f.Value.Range], settings[f.Range()] = e.Setting, e.Setting
				}
			}
		}
	}
	for _, d := range c.file.Diagnostics {
		if s := settings[d.Range]; s != nil && s.IsNumeric() && d.Fix != nil && (d.Rule == "bad-number" || d.Rule == "missing-quote") {
			if d.Rule == "missing-quote" {
				d.Rule, d.Message = "bad-number", q(string(c.file.Source[d.Range.Start:d.Range.End]))+" is not a number"
			}
			d.Help, d.Fix = "write it like `"+s.Name+"="+s.Example+"`", nil
			if meant, ok := s.Convert(string(c.file.Source[d.Range.Start:d.Range.End])); ok {
				d.Help, d.Fix = "write `"+meant+"`", replace(d.Range, meant)
			}
			if s.Unit != "" {
				d.Help = "`" + s.Name + "` is in " + s.Unit + ": " + d.Help
			}
		}
		if s := settings[d.Range]; s != nil && d.Rule == "missing-value" {
			d.Help = "write it like `" + s.Name + "=" + s.Example + "`"
		}
		if d.Rule == "outside-root" && c.root.Block() == nil {
			d.Help, d.Fix = "put everything inside one `project version=1 { ... }` block", nil
			if root := c.file.Root; root.Block("project") != nil && root.Block("project").NameRange == d.Range {
				d.Range, d.Related = root.NameRange, related(d.Range, "it belongs in this block")
				d.Message = q(root.Name) + " comes before the `project` block, so the engine refuses the file"
			}
		}
		c.report(d)
	}
}

// rootBlock checks the file as a whole, and reports whether its sections can be judged.
func (c *checker) rootBlock() bool {
	root, src := c.file.Root, c.file.Source
	if root == nil {
		return false
	}
	if end := len(src); src[end-1] != '\n' && root.Closed() {
		c.report(aegofile.Diagnostic{
			Rule: "final-newline", Severity: aegofile.Warning, Range: aegofile.Range{Start: end, End: end},
			Message: "the file does not end with a newline, which the engine's own checker refuses",
			Help:    "add one",
			Fix:     &aegofile.Fix{Title: "Add a final newline", Safe: true, Edits: []aegofile.Edit{insertion(end, c.file.Newline())}},
		})
	}
	switch {
	case c.root.Block() != nil:
		return true
	case slices.ContainsFunc(root.Blocks, func(b *aegofile.Block) bool { return b.Outside }):
		return false
	case root.Name == "engine":
		c.bareEngine(root)
		return true
	}
	d := aegofile.Diagnostic{
		Rule: "wrong-root", Range: root.NameRange,
		Message: fmt.Sprintf("the root block must be `project`, but is %s%s", q(root.Name), c.refusal()),
		Help:    "put everything inside `project version=1 { ... }`",
	}
	if near := schema.Nearest(root.Name, []string{"project", "scenario", "engine"}); near != "" {
		d.Help, d.Fix = "did you mean `"+near+"`?", replace(root.NameRange, near)
	}
	c.report(d)
	return false
}

func insertion(at int, text string) aegofile.Edit {
	return aegofile.Edit{Range: aegofile.Range{Start: at, End: at}, Text: text}
}

func (c *checker) bareEngine(b *aegofile.Block) {
	d := aegofile.Diagnostic{
		Rule: "bare-engine", Severity: aegofile.Warning, Range: b.NameRange,
		Message: "this `engine` block stands alone, but the engine reads it only inside `project`",
		Help:    "wrap it in `project version=1 { module=\"game\" ... }`",
	}
	if at := b.Range(); b.Closed() {
		block := strings.ReplaceAll(string(c.file.Source[at.Start:at.End]), "\r\n", "\n")
		text := aegofile.Enclose("project version=1", "module=\"game\"\n"+block)
		d.Fix = &aegofile.Fix{
			Title: "Wrap it in a project block", Safe: true,
			Edits: []aegofile.Edit{{Range: at, Text: strings.ReplaceAll(text, "\n", c.file.Newline())}},
		}
	}
	c.report(d)
}

func (c *checker) project(v *schema.Values) {
	c.files(v)
	if b := v.Block(); v.Entry("module").Field == nil && !v.Entry("module").Unread && !b.Damaged {
		c.report(aegofile.Diagnostic{
			Rule: "missing-module", Severity: aegofile.Info, Range: b.NameRange,
			Message: "`module` is missing; the editor's next save would write an empty one, which does not load",
			Help:    "add `module=\"game\"`, which is the default",
			Fix:     &aegofile.Fix{Title: "Add module=\"game\"", Edits: []aegofile.Edit{c.file.AddField(b, `module="game"`)}},
		})
	}
}

// Doubts returns those of the diagnostics of f that leave the values of v in
// doubt: errors in its blocks, and errors that may have hidden a part of it.
func Doubts(f *aegofile.File, diagnostics []aegofile.Diagnostic, v *schema.Values) []aegofile.Diagnostic {
	top := v
	for top.Parent != nil && top.Parent.Parent != nil {
		top = top.Parent
	}
	if len(diagnostics) == aegofile.MaxDiagnostics {
		return diagnostics[:1] // checking stopped, perhaps before v
	}
	name := []byte(top.Section.Name)
	return slices.DeleteFunc(slices.Clone(diagnostics), func(d aegofile.Diagnostic) bool {
		switch b := top.Block(); {
		case d.Severity != aegofile.Error:
			return true
		case f.Root == nil, d.Rule == "wrong-root", d.Rule == "merge-conflict":
			return false
		case d.Rule == "bad-version" && d.Range.End <= f.Root.Open.Start:
			return false
		case d.Rule == "outside-root":
			return f.Root.Block(string(f.Source[d.Range.Start:d.Range.End])) != nil && !bytes.Equal(f.Source[d.Range.Start:d.Range.End], name)
		case b == nil:
			return !bytes.Contains(f.Source, name) || !slices.Contains([]string{"syntax", "missing-brace", "missing-value", "unknown-block"}, d.Rule)
		case top.Parent == nil:
			return slices.ContainsFunc(b.Blocks, func(child *aegofile.Block) bool { return child.Range().Contains(d.Range.Start) })
		default:
			return d.Rule == "encoding" || !b.Range().Contains(d.Range.Start)
		}
	})
}
