package validate

import (
	"fmt"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/game"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/schema"
)

var ruleStaleRecording = aegofile.Rule{
	Name: "stale-recording", Severity: aegofile.Warning,
	Summary: "A recording of input no longer fits the project.",
	Detail: "The engine refuses one with another number of `players`, or with an action that is not declared. " +
		"One with another `fixedHz` replays, into another game. " +
		"A recording is skipped if its `project` is none of the project's name, module and folder.",
	Wrong:       "aeinput 1\nfixedHz 50\nplayers 1\nactions Move Jump\n",
	Right:       "aeinput 1\nfixedHz 60\nplayers 1\nactions Move Jump\n",
	ExampleFile: "tests/route.aeinput",
}

const refusesReplay = ", so the engine refuses to replay it"

func (g *gameChecker) judgeRecordedAction(use game.Use) *fault {
	near, isUnknown := g.lookUp(schema.Action, use.Name)
	if !isUnknown {
		return nil
	}
	f := &fault{
		rule:    ruleStaleRecording,
		message: "this recording has the action " + words.Excerpt(use.Name) + ", which the project does not" + refusesReplay,
		help:    "record it again, or declare the action",
		related: g.relatedNames(schema.Action, near),
	}
	if near != "" { // there is no fix, since a wrong guess would replay another action in silence
		f.help = "if that action is now " + words.Excerpt(near) + ", write that here; if not, " + f.help
	}
	return f
}

func (g *gameChecker) judgeRecordedPlayers(use game.Use) *fault {
	return judgeRecordedNumber(use, g.root.Child("input").Entry("players"), refusesReplay)
}

func (g *gameChecker) judgeRecordedRate(use game.Use) *fault {
	if use.Number() == 0 {
		return nil
	}
	return judgeRecordedNumber(use, g.root.Child("engine").Entry("fixedHz"), ", so it replays into another game")
}

// judgeRecordedNumber compares 32 bits, so that the digits which a rate is written with do not matter.
func judgeRecordedNumber(use game.Use, e *schema.Entry, consequence string) *fault {
	if e.Unread || float32(use.Number()) == float32(e.Value.Number) {
		return nil
	}
	f := &fault{
		rule:    ruleStaleRecording,
		message: fmt.Sprintf("`%s` is %g in this recording and %g in the project%s", e.Name, use.Number(), e.Value.Number, consequence),
		help:    "record it again, or undo the change of `" + e.Key() + "`",
		related: relatedEntry(e),
	}
	if use.IsImplied {
		f.message = "this recording has no `" + e.Name + "` line" + consequence
		f.help = fmt.Sprintf("add `%s %g` if it was recorded with that, or record it again", e.Name, e.Value.Number)
	}
	return f
}
