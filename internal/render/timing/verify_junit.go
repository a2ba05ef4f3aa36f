package timing

import (
	"encoding/xml"
	"fmt"
	"io"
	"strings"

	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/simulate/verify"
)

type (
	junitCounts struct {
		Tests    int `xml:"tests,attr"`
		Failures int `xml:"failures,attr"`
		Errors   int `xml:"errors,attr"`
		Skipped  int `xml:"skipped,attr"`
	}
	junitReport struct {
		XMLName xml.Name `xml:"testsuites"`
		Name    string   `xml:"name,attr"`
		junitCounts
		Suites []junitSuite `xml:"testsuite"`
	}
	junitSuite struct {
		Name string `xml:"name,attr"`
		junitCounts
		Cases   []junitCase `xml:"testcase"`
		Remarks string      `xml:"system-out,omitempty"`
	}
	junitCase struct {
		Name    string        `xml:"name,attr"`
		Class   string        `xml:"classname,attr"`
		File    string        `xml:"file,attr,omitempty"`
		Failure *junitProblem `xml:"failure"`
		Error   *junitProblem `xml:"error"`
		Skipped *junitProblem `xml:"skipped"`
	}
	junitProblem struct {
		Message string `xml:"message,attr"`
		Type    string `xml:"type,attr"`
		Detail  string `xml:",chardata"`
	}
)

// VerifyJUnit writes a suite for each scenario, and a case for each trace. Whatever else
// keeps the run from passing is a case too, since a consumer counts only cases.
func VerifyJUnit(w io.Writer, p VerifyPage) {
	report := junitReport{Name: "aego verify"}
	for i := range p.Scenarios {
		report.add(p.suiteOf(&p.Scenarios[i]))
	}
	if p.Err != nil {
		suite := junitSuite{Name: report.Name}
		suite.add("run", "", verify.Unjudged, term.Facts{{Label: "error", Text: p.Err.Error()}})
		report.add(suite)
	}
	text, err := xml.MarshalIndent(report, "", "  ")
	if err != nil {
		panic(err) // these types always marshal
	}
	fmt.Fprintf(w, "%s%s\n", xml.Header, text)
}

func (p VerifyPage) suiteOf(s *verify.ScenarioResult) junitSuite {
	suite := junitSuite{Name: term.Clean(s.File), Remarks: strings.Join(convert(remarks(s), term.Clean), "\n")}
	for _, t := range s.Traces {
		suite.add(t.File, s.File, t.Status, append(traceFacts(t), p.evidence(s, t)...))
		if s.IsOnlyMeasured() {
			suite.Skipped++
			suite.Cases[len(suite.Cases)-1].Skipped = problemOf(term.Facts{{Label: "measured", Text: "no limit, and no base to compare with"}})
		}
	}
	facts := scenarioFacts(s)
	switch worse := changesWith(s, verify.Worse); {
	case s.Err != nil:
		suite.add("scenario", s.File, verify.Unjudged, facts)
	case s.Mistake != nil:
		suite.add("scenario", s.File, verify.Failed, facts)
	case worse != nil:
		suite.add("baseline", s.File, verify.Failed, append(facts, p.evidence(s, s.Traces[worse[0].Trace])...))
	case isTooNoisy(s):
		suite.add("baseline", s.File, verify.Unjudged, facts)
	}
	return suite
}

// evidence gives the end of a run's output, and the command that shows a trace, as far as there are such.
func (p VerifyPage) evidence(s *verify.ScenarioResult, t verify.TraceResult) term.Facts {
	var facts term.Facts
	for _, line := range outputOf(t) {
		facts.Add("output", line)
	}
	if command := p.command(s, t, p.FromRoot); command != "" {
		facts.Add("see", command)
	}
	return facts
}

// add appends a case. One that did not pass must have facts: the first is its message.
func (s *junitSuite) add(name, file string, status verify.Status, facts term.Facts) {
	c := junitCase{Name: term.Clean(name), Class: s.Name, File: term.Clean(file)}
	s.Tests++
	switch status {
	case verify.Failed:
		s.Failures++
		c.Failure = problemOf(facts)
	case verify.Unjudged:
		s.Errors++
		c.Error = problemOf(facts)
	case verify.Passed:
	}
	s.Cases = append(s.Cases, c)
}

func problemOf(facts term.Facts) *junitProblem {
	var lines []string
	for _, fact := range facts {
		lines = append(lines, term.Clean(fact.Label+": "+fact.Text))
	}
	return &junitProblem{Message: lines[0], Type: facts[0].Label, Detail: strings.Join(lines, "\n")}
}

func (r *junitReport) add(s junitSuite) {
	r.Tests += s.Tests
	r.Failures += s.Failures
	r.Errors += s.Errors
	r.Skipped += s.Skipped
	r.Suites = append(r.Suites, s)
}
