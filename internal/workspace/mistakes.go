package workspace

import (
	"fmt"
	"slices"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/validate"
)

// OtherProblems counts the problems of a file that leave the values in use alone.
type OtherProblems struct {
	Errors, Warnings int
	// HasShortForm is set if one of the errors is a short form, which may be the very block in use.
	HasShortForm bool
}

// RequireValid returns a [Refusal] if d has mistakes in any of the sections.
// Otherwise it counts the problems of the rest of the file.
func (d *Document) RequireValid(sections ...*schema.Values) (OtherProblems, error) {
	return d.requireValid(d.check(), sections...)
}

func (d *Document) requireValid(diagnostics []aegofile.Diagnostic, sections ...*schema.Values) (OtherProblems, error) {
	if err := d.refuseScenarioAsProject(diagnostics, sections[0].Root()); err != nil {
		return OtherProblems{}, err
	}
	for _, values := range sections {
		if err := d.refuseMistakes(diagnostics, values); err != nil {
			return OtherProblems{}, err
		}
	}
	return OtherProblems{
		Errors:       aegofile.Count(diagnostics, aegofile.Error),
		Warnings:     aegofile.Count(diagnostics, aegofile.Warning),
		HasShortForm: slices.ContainsFunc(errorsIn(diagnostics), validate.IsShortForm),
	}, nil
}

// refuseScenarioAsProject refuses a scenario in the file that the engine loads as its project.
func (d *Document) refuseScenarioAsProject(diagnostics []aegofile.Diagnostic, root *schema.Values) error {
	i := slices.IndexFunc(diagnostics, validate.IsWrongRoot)
	if i < 0 || root.Section != schema.Scenario() {
		return nil
	}
	return d.refuse(diagnostics[i:i+1], fmt.Errorf("%s holds a scenario, not a project; move that to a file of its own first", d.Name))
}

// refuseMistakes refuses values that have mistakes, with the diagnostics that say why.
func (d *Document) refuseMistakes(diagnostics []aegofile.Diagnostic, values *schema.Values) error {
	hasErrors := fmt.Errorf("errors in %s leave its `%s` values in doubt; mend them first", d.Name, values.Section.Name)
	if len(diagnostics) == aegofile.MaxDiagnostics { // checking stopped, perhaps before these values
		return d.refuse(diagnostics[:1], hasErrors)
	}
	top := values.Top()
	mistakes := top.Mistakes(d.File)
	isMistakeAt := map[int]bool{}
	for _, m := range mistakes {
		isMistakeAt[m.Range.Start] = true
	}
	var shown []aegofile.Diagnostic
	for _, diagnostic := range diagnostics {
		// The checks also find errors that take more than the schema, such as an undeclared name.
		isErrorInside := diagnostic.Severity == aegofile.Error && top.Covers(diagnostic.Range.Start) &&
			!diagnostic.Is(aegofile.RuleEncoding, aegofile.RuleOutsideRoot)
		if isErrorInside || isMistakeAt[diagnostic.Range.Start] {
			shown = append(shown, diagnostic)
		}
	}
	shown = slices.DeleteFunc(shown, validate.IsShortForm)
	if errs := errorsIn(shown); len(errs) > 0 {
		return d.refuse(errs, hasErrors)
	}
	if len(mistakes) == 0 {
		return nil
	}
	// A misspelt block is only a warning, which may be muted, so the reason has to say it all.
	first := mistakes[0]
	line, column := aegofile.NewLines(d.Source).Position(first.Range.Start)
	return d.refuse(shown, fmt.Errorf("%s:%d:%d: the `%s` values are in doubt: %s; %s",
		d.Name, line, column, values.Section.Name, first.Message, first.Help))
}
