package schema

import (
	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/simulate/clock"
)

// Scenario returns the root section of a scenario file.
func Scenario() *Section { return scenario }

var scenario = link(&Section{
	Name: "scenario", Doc: "A replay: its frames, what happens during it, what runs on the clock, and its budget.", MaxVersion: 1,
	Settings: append([]*Setting{
		{
			Name: "model", Type: Word, Choices: modelNames(), Example: "unity", Doc: "The clock. `--model` overrides it.",
			derived: &derived{"statement if there are machines, else aego", func(v *Values) *aegofile.Value {
				if v.Child("machine") != nil {
					return bare(clock.Running("machine").Name)
				}
				return bare(clock.Default().Name)
			}},
		},
		{
			Name: "events", Type: String, List: true, Appends: true, MaxItems: 10000, Refers: Cue,
			Example: `["30:pause", "2s:resume"]`,
			Doc:     "Events, each `WHEN:EVENT` as for `--at`.",
		},
	}, replaySettings()...),
	Blocks: []*Section{
		budget(),
		member("system", "An engine system, on the aego or the wyrd clock.",
			&Setting{
				Name: "phase", Type: Word, def: bare("update"),
				Choices: []string{"update", "fixed", "input", "render"}, Example: "fixed",
				Doc: "When it runs: with Update, once a fixed step, or (`input`, `render`; aego only) every frame.",
			}, pauseMode()),
		member("script", "A script with Update and FixedUpdate, on the aego or the unity clock.", pauseMode()),
		member("coroutine", "A coroutine, on the aego clock.",
			&Setting{
				Name: "start", Type: Int, def: number(1), Limits: atLeast(1), Example: "10",
				Doc: "The frame in whose Update it first yields.",
			},
			&Setting{
				Name: "yields", Type: String, List: true, Appends: true, MaxItems: 1000, Refers: Yield,
				Example: `["wait(0.5)", "fixed(2)"]`,
				Doc:     "What it waits for, in turn: `wait(S)`, `waitUnscaled(S)`, `frames(N)` or `fixed(N)`.",
			}),
		machine(),
	},
})

// member is a section for a thing that runs on the clock, such as a script.
func member(name, doc string, settings ...*Setting) *Section {
	return &Section{
		Name:     name,
		Doc:      doc + " Its label is its name.",
		Settings: settings, Repeat: Many, Labelled: true, Declares: Member,
	}
}

func pauseMode() *Setting {
	return &Setting{
		Name: "pause", Type: Word, def: bare("normal"), Choices: []string{"normal", "always", "whenPaused"},
		Example: "always",
		Doc:     "Whether its Update runs while the game runs, always, or only while the game is paused. Only aego has the choice.",
	}
}

func machine() *Section {
	s := member("machine", "A state machine, on the statement clock. It may hold machines and states.",
		&Setting{
			Name: "scale", Type: Float, def: number(1), Limits: between(0, 1e6), Example: "0.5",
			Doc: "Its own time scale.",
		},
		toggle("inheritPause", true, "Whether a paused parent pauses it."),
		toggle("hosted", true, "If false, its parent's handler calls it, so it runs only on the parent's logical updates."),
	)
	s.Blocks = []*Section{s, state()}
	return s
}

func state() *Section {
	return &Section{
		Name: "state", Repeat: Many, Labelled: true, Declares: State,
		Doc: "A state of the machine. Its label is its name, and the first is active at the start.",
		Settings: []*Setting{
			{
				Name: "after", Type: Int, Limits: atLeast(0), Example: "18",
				Doc: "The state ends in the logical update in which its age reaches this. 0 is never.",
			},
			{
				Name: "afterTimer", Type: Int, Limits: atLeast(0), Example: "30",
				Doc: "The state ends in the logical update in which its timer reaches this. 0 is never.",
			},
			{Name: "next", Type: Word, Refers: State, Example: `"Name"`, Doc: "The state that follows when this one ends."},
			toggle("timer", false, "Whether entering the state starts its timer."),
		},
	}
}

func modelNames() []string {
	var names []string
	for _, m := range clock.Models() {
		names = append(names, m.Name)
	}
	return names
}

// ScenarioModel returns the clock model that the values of a scenario ask for.
// Values that name none, such as those of a project, give the default model.
func ScenarioModel(v *Values) *clock.Model {
	model, err := clock.Lookup(v.Text("model"))
	if err != nil {
		return clock.Default()
	}
	return model
}

// ScenarioCast returns what the values of a scenario put on the clock, without
// the members and yields that are not valid.
func ScenarioCast(v *Values) clock.Cast {
	var cast clock.Cast
	for _, child := range v.Children {
		if child.Name() == nil {
			continue
		}
		name := child.Name().Text
		switch child.Section.Name {
		case "system":
			system := clock.System{Name: name, Phase: child.Text("phase"), Pause: child.Text("pause")}
			cast.Systems = append(cast.Systems, system)
		case "script":
			cast.Scripts = append(cast.Scripts, clock.Script{Name: name, Pause: child.Text("pause")})
		case "coroutine":
			cast.Coroutines = append(cast.Coroutines, coroutineOf(child))
		case "machine":
			cast.Machines = append(cast.Machines, machineOf(child))
		}
	}
	return cast
}

func coroutineOf(v *Values) clock.Coroutine {
	coroutine := clock.Coroutine{Name: v.Name().Text, Start: int64(v.Number("start"))}
	for _, item := range v.Entry("yields").Value.Items {
		if yield, err := clock.ParseYield(item.Text); err == nil {
			coroutine.Yields = append(coroutine.Yields, yield)
		}
	}
	return coroutine
}

func machineOf(v *Values) clock.Machine {
	return clock.Machine{
		States:       statesOf(v),
		Name:         v.Name().Text,
		Scale:        v.Number("scale"),
		InheritPause: v.Bool("inheritPause"),
		Hosted:       v.Bool("hosted"),
		Children:     ScenarioCast(v).Machines,
	}
}

func statesOf(machine *Values) []clock.State {
	var states []clock.State
	for _, v := range machine.Children {
		if v.Section.Declares != State || v.Name() == nil {
			continue
		}
		states = append(states, clock.State{
			Name:        v.Name().Text,
			After:       int64(v.Number("after")),
			AfterTimer:  int64(v.Number("afterTimer")),
			Next:        v.Text("next"),
			StartsTimer: v.Bool("timer"),
		})
	}
	return states
}
