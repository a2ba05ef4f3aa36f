package schema

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/words"
)

// A Mistake is a place in a file that keeps some values from being what their author meant.
type Mistake struct {
	Range         aegofile.Range
	Message, Help string
}

// Top returns the section directly in the root that v is or lies in. For the root it is the root.
func (v *Values) Top() *Values {
	for v.Parent != nil && v.Parent.Parent != nil {
		v = v.Parent
	}
	return v
}

// Mistakes returns what may keep the values of v from being as meant. f is the file that they
// were resolved from, and v is its root or a section directly in the root. They are:
//
//   - a syntax error in v's block, or one that may have hidden a part of it;
//   - a root block of the wrong name or version;
//   - a version, field, block or value in v's block that the engine refuses;
//   - v's block inside a section that refuses it, if v has no other;
//   - for `engine`, any block that was meant as it, but is misspelt or misplaced.
//
// What else the engine ignores, such as a second `engine` block, is no mistake here.
func (v *Values) Mistakes(f *aegofile.File) []Mistake {
	var found []Mistake
	for _, d := range f.Diagnostics {
		if d.Severity == aegofile.Error && v.isAffectedBy(f, d) {
			found = append(found, Mistake{Range: d.Range, Message: d.Message, Help: d.Help})
		}
	}
	root := v.Root()
	switch {
	case f.Root == nil:
		return found
	case !hasKnownRoot(f):
		return append(found, Mistake{f.Root.NameRange, "the root block is " + words.Excerpt(f.Root.Name), "expected `project version=1 { ... }`"})
	case v != root:
		found = append(found, root.refusedVersion()...)
	}
	if v != root && root.Block() != nil {
		found = append(found, v.strayBlocks(root.Block(), root.Section)...)
	}
	return slices.Concat(found, v.refusedVersion(), v.refusedNames(), v.refusedValues())
}

// hasKnownRoot reports whether f is a project, a scenario or a bare `engine` block.
func hasKnownRoot(f *aegofile.File) bool {
	return f.Root != nil && (Root(f.Root.Name) != nil || f.Root.Name == engine.Name)
}

// isAffectedBy reports whether the syntax error d may have changed the values of v.
func (v *Values) isAffectedBy(f *aegofile.File, d aegofile.Diagnostic) bool {
	switch {
	case !hasKnownRoot(f), d.Is(aegofile.RuleMergeConflict), len(f.Diagnostics) == aegofile.MaxDiagnostics:
		return true
	case d.Is(aegofile.RuleOutsideRoot):
		// Stray text may belong anywhere, and so may a whole project. Another stray block affects only its own section.
		stray := string(f.Source[d.Range.Start:d.Range.End])
		return stray == v.Section.Name || stray == project.Name || f.Root.Block(stray) == nil
	case v.Block() == nil:
		// The section seems to be missing, but the error may have swallowed it.
		hidesBlocks := d.Is(aegofile.RuleSyntax, aegofile.RuleMissingBrace, aegofile.RuleMissingValue)
		return hidesBlocks && bytes.Contains(f.Source, []byte(v.Section.Name))
	case v.Parent != nil && d.Is(aegofile.RuleEncoding):
		return false
	}
	return v.Covers(d.Range.Start)
}

// Covers reports whether that offset of the file lies in the text that gives v. For
// the root, that is all the text outside its sections.
func (v *Values) Covers(offset int) bool {
	holdsOffset := func(b *aegofile.Block) bool { return b.Range().Contains(offset) }
	if v.Parent == nil {
		return v.Block() != nil && !slices.ContainsFunc(v.Block().Blocks, holdsOffset)
	}
	return slices.ContainsFunc(v.Blocks, holdsOffset)
}

func (v *Values) refusedVersion() []Mistake {
	if v.Block() == nil {
		return nil
	}
	attr, version := VersionOf(v.Block())
	if v.Section.AllowsVersion(version) {
		return nil
	}
	message := fmt.Sprintf("the engine reads no such version of `%s`", v.Section.Name)
	return []Mistake{{attr.Value.Range, message, fmt.Sprintf("write `version=%d`", v.Section.MaxVersion)}}
}

// refusedNames finds the unknown fields and blocks in a section that allows none.
func (v *Values) refusedNames() []Mistake {
	s := v.Section
	help := "its settings are " + strings.Join(s.SettingNames(), ", ")
	var found []Mistake
	for _, b := range v.Blocks {
		for _, field := range b.Fields {
			if s.UnknownField == Refused && s.Setting(field.Name) == nil {
				found = append(found, Mistake{field.NameRange, "`" + s.Name + "` has no setting " + words.Excerpt(field.Name), help})
			}
		}
		for _, child := range b.Blocks {
			if s.UnknownBlock == Refused && s.Block(child.Name) == nil && !child.Outside {
				found = append(found, Mistake{child.NameRange, "`" + s.Name + "` has no block " + words.Excerpt(child.Name), "move or remove it"})
			}
		}
	}
	return found
}

// refusedValues finds the values that the engine refuses. It decodes every copy of
// a repeated field, but holds only the one that counts to the limits.
func (v *Values) refusedValues() []Mistake {
	var found []Mistake
	for _, e := range v.Entries {
		for _, field := range e.Fields {
			_, problems := e.Setting.Read(field.Value)
			for _, p := range problems {
				if p.Severity == aegofile.Error && (field == e.Field || p.Undecodable) && !e.IsIgnored() {
					found = append(found, Mistake{p.Range, p.Message, p.Help})
				}
			}
		}
	}
	return found
}

// strayBlocks finds the blocks below parent that were meant as v's block, but are not
// read as it. section is what parent is, or nil if the schema does not know it.
func (v *Values) strayBlocks(parent *aegofile.Block, section *Section) []Mistake {
	var found []Mistake
	for _, b := range parent.Blocks {
		known := section.Block(b.Name)
		switch {
		case known == nil && v.IsGameSection(section, b.Name):
		case known == nil && v.isMeantBy(b, section):
			found = append(found, v.strayBlock(b))
		case known == nil && v.isNamedLike(b) && v.Root().Bool("native"): // the game's own, despite its name
		default:
			found = append(found, v.strayBlocks(b, known)...)
		}
	}
	return found
}

func (v *Values) strayBlock(b *aegofile.Block) Mistake {
	name := v.Section.Name
	root := v.Root().Section.Name
	message := fmt.Sprintf("this %s block is not read as the %s's `%s`", words.Excerpt(b.Name), root, name)
	if v.Block() != nil {
		return Mistake{b.NameRange, message, "move what you want into the block that is, and remove this one"}
	}
	return Mistake{b.NameRange, message, fmt.Sprintf("rename, move or remove it: only `%s` directly inside `%s` is read", name, root)}
}

// isMeantBy reports whether b, an unknown block in section, was meant as v's block.
// A like name is not enough: `online` is two letters from `engine`, and a car has an engine too.
func (v *Values) isMeantBy(b *aegofile.Block, section *Section) bool {
	isRefused := section != nil && section.UnknownBlock == Refused
	if isRefused && b.Name == v.Section.Name && v.Block() == nil {
		return true
	}
	if v.Section != engine || !v.isNamedLike(b) {
		return false
	}
	if len(b.Fields)+len(b.Blocks) == 0 {
		return v.Block() == nil && section != nil
	}
	return slices.ContainsFunc(b.Fields, func(f *aegofile.Field) bool {
		return words.Nearest(f.Name, v.Section.SettingNames()) != ""
	})
}

// isNamedLike reports whether b has the name of v's section, or a near miss of it.
func (v *Values) isNamedLike(b *aegofile.Block) bool {
	return words.Nearest(b.Name, []string{v.Section.Name}) != ""
}

// IsGameSection reports whether an unknown block of that name in parent is a section of
// the game's own, in the file that v is from. It is if `lint` lists it, or if the project
// is native and the name is no near miss of a known one. parent may be nil.
func (v *Values) IsGameSection(parent *Section, name string) bool {
	if parent == nil || parent.UnknownBlock != Kept {
		return false
	}
	root := v.Root()
	return root.listedSections[name] || root.Bool("native") && words.Nearest(name, parent.BlockNames()) == ""
}
