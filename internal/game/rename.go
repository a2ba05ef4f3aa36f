package game

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/schema"
)

// A Change is the edits of one file.
type Change struct {
	Path  string // empty for the project file
	Edits []aegofile.Edit
}

// Rename returns the edits that give a symbol another name, or an error for the user.
func (p *Project) Rename(old Symbol, name string) ([]Change, error) {
	references, err := p.References(old)
	if err = cmp.Or(p.CheckRenamable(old), p.checkNewName(old, name), err); err != nil {
		return nil, err
	}
	var changes []Change
	for _, r := range references {
		if r.spelling == byIndex {
			continue
		}
		if len(changes) == 0 || changes[len(changes)-1].Path != r.Path {
			changes = append(changes, Change{Path: r.Path})
		}
		last := &changes[len(changes)-1]
		last.Edits = append(last.Edits, r.edit(name))
	}
	return changes, nil
}

func (r Reference) edit(name string) aegofile.Edit {
	switch r.spelling {
	case asValue:
		name = aegofile.Literal(name)
	case inLabel:
		name = Dotted(name)
	default:
	}
	return Use{Range: r.Range, isQuoted: r.spelling == inQuotes}.Edit(name)
}

// CheckRenamable returns an error for the user if the symbol's name cannot be changed.
func (p *Project) CheckRenamable(s Symbol) error {
	switch {
	case p.hasErrors:
		return errors.New("the project file has syntax errors, which could hide a use of the name; mend them first")
	case s == Symbol{}:
		return errors.New("only an action, a context, a layer, an event or the module can be renamed; put the cursor on its name")
	case s.isBuiltIn():
		return fmt.Errorf("the engine knows the %s `%s` by that name; to give it up, edit the name by hand", s.Kind, s.Name)
	case !p.declares(s):
		return fmt.Errorf("the project file declares no %s named %s; declare it first", s.Kind, words.Excerpt(s.Name))
	}
	return nil
}

func (s Symbol) isBuiltIn() bool {
	isEvent := s.Kind == schema.Event && schema.BuiltInPayload(s.Name) != ""
	return isEvent || s == Symbol{schema.Action, schema.SettingsAction} || s == Symbol{schema.Context, schema.SettingsContext}
}

func (p *Project) declares(s Symbol) bool {
	return slices.ContainsFunc(p.mentions, func(r Reference) bool { return r.Declares && r.Symbol == s })
}

func (p *Project) checkNewName(old Symbol, name string) error {
	shown := words.Excerpt(name)
	renamed := Symbol{old.Kind, name}
	switch advice := renamed.spellingAdvice(); {
	case advice != "":
		return fmt.Errorf("%s is not a valid name; %s", shown, advice)
	case renamed == old:
		return nil
	case p.declares(renamed):
		return fmt.Errorf("another %s is named %s; choose another name", old.Kind, shown)
	case renamed.isBuiltIn():
		return fmt.Errorf("the engine's own %s is named %s; choose another name", old.Kind, shown)
	}
	return nil
}

// spellingAdvice is empty if the engine takes the name.
func (s Symbol) spellingAdvice() string {
	switch {
	case s.Name == "":
		return "give at least one character"
	case s.Kind == Module && !schema.IsModule(s.Name):
		return "use a-z, 0-9, `_`, `/` and `-`, and do not start with `aego/`"
	case s.Kind == Module, s.Kind == schema.Event:
		return ""
	case !schema.IsIdentifier(s.Name):
		return "use ASCII letters, digits and `_`, and do not start with a digit"
	case s.Kind == schema.Layer && !schema.IsLayerName(s.Name):
		return "a layer cannot be `true` or `false`"
	}
	return ""
}
