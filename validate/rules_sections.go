package validate

import (
	"strings"

	"github.com/aego-tools/aego/schema"
)

func sectionRules() []Rule {
	return []Rule{
		{
			Name: "slow-simulation", Severity: isWarning,
			Summary: "The `engine` settings together make the game run slow above 30 frames a second.",
			Detail:  "Below max(fixedHz / maxFixedSteps, 1 / maxFrameDelta) frames a second, the simulation falls behind. The engine never checks this.",
			Wrong:   example("engine { fixedHz=240 }"),
			Right:   example("engine { fixedHz=240 maxFixedSteps=8 }"),
		},
		{
			Name: "missing-module", Severity: isInfo,
			Summary: "The project has no `module`.",
			Detail:  "The engine uses `game`, but the editor's next save would write an empty one, which does not load.",
			Wrong:   "project version=1 {}\n",
			Right:   "project version=1 {\n  module=\"game\"\n}\n",
		},
		{
			Name: "missing-scene", Severity: isError,
			Summary: "`mainScene` is the id of no scene.",
			Detail:  "In the example, the only scene is scenes/level.aescene, and its sidecar holds the id that ends in 1. Files are looked at only where `assets`, `scenes`, `scripts` or `prefabs` exists.",
			Wrong:   example(`mainScene=asset("5c0ffee0000000000000000000000002")`),
			Right:   example(`mainScene=asset("5c0ffee0000000000000000000000001")`),
		},
		{
			Name: "temporary-scene-id", Severity: isWarning,
			Summary: "`mainScene` matches only the hash of a scene's path.",
			Detail:  "A file without a `.meta` sidecar has such an id until the editor writes one. In the example, that file is scenes/new.aescene.",
			Wrong:   example(`mainScene=asset("22fc2c8e41e0a9eb40d3cea45a9126e3")`),
			Right:   example(`mainScene=asset("5c0ffee0000000000000000000000001")`),
		},
		{
			Name: "bad-icon", Severity: isWarning,
			Summary: "`icon` is not a PNG of at least 16x16 in the project.",
			Wrong:   example(`icon="assets/icon.bmp"`),
			Right:   example(`icon="assets/icon.png"`),
		},
		{
			Name: "missing-key", Severity: isError,
			Summary: "`update` has a `url` but no `publicKey`.",
			Wrong:   example(`update { url="https://example.com" }`),
			Right:   example(`update { url="https://example.com" publicKey="KEY" }`),
		},
		{
			Name: "missing-name", Severity: isError,
			Summary: "An action, a context, an event or a member of a scenario has no name.",
			Wrong:   example(`input version=2 { action "Jump" {} }`),
			Right:   example("input version=2 { action { name=Jump } }"),
		},
		{
			Name: "duplicate-name", Severity: isError,
			Summary: "Two things of one kind have the same name, or a layer has two collision rules.",
			Wrong:   example("physics { layers=[Ground, Ground] }"),
			Right:   example("physics { layers=[Ground, Water] }"),
		},
		{
			Name: "undeclared-name", Severity: isError,
			Summary: "A layer, an action or a context is used but not declared.",
			Wrong:   example("physics { layers=[Ground] collide { Ground=[Grund] } }"),
			Right:   example("physics { layers=[Ground] collide { Ground=[Ground] } }"),
		},
		{
			Name: "one-sided-collision", Severity: isWarning,
			Summary: "One layer lists another whose own rule leaves it out, so they never collide.",
			Wrong:   example("physics { layers=[A, B] collide { A=[B] B=[B] } }"),
			Right:   example("physics { layers=[A, B] collide { A=[B] B=[B, A] } }"),
		},
		{
			Name: "input-version", Severity: isError, Varies: true,
			Summary: "Something in `input` belongs to the section's other version.",
			Detail:  "Without `version=2`, the section is version 1: it allows only `axes`, and ignores `stack`.",
			Wrong:   example("input { action { name=Jump } }"),
			Right:   example("input version=2 { action { name=Jump } }"),
		},
		{
			Name: "no-actions", Severity: isInfo,
			Summary: "An `input` section declares no action, yet replaces the built-in ones.",
			Wrong:   example("input version=2 { players=2 }"),
			Right:   example("input version=2 { players=2 action { name=Jump } }"),
		},
		{
			Name: "half-axis", Severity: isWarning,
			Summary: "A version 1 axis has one key of a pair, which the engine ignores.",
			Wrong:   example("input { axes { horizontal { negative=A } } }"),
			Right:   example("input { axes { horizontal { negative=A positive=D } } }"),
		},
		{
			Name: "unknown-control", Severity: isError,
			Summary: "A binding or an axis names a control that does not exist.",
			Detail:  "Names are case-sensitive, and an axis takes keys without `Key.`. The controls are " + strings.Join(schema.Controls(), ", ") + ".",
			Wrong:   example(`input version=2 { action { name=Jump bind=["Key.space"] } }`),
			Right:   example(`input version=2 { action { name=Jump bind=["Key.Space"] } }`),
		},
		{
			Name: "bad-binding", Severity: isError,
			Summary: "A binding is malformed, or does not fit the action's type.",
			Detail:  "A `button` takes one control, `axis1` one or two, `axis2` four or one stick, and the pointer types none.",
			Wrong:   example(`input version=2 { action { name=Jump bind=["Key.W/Key.Up"] } }`),
			Right:   example(`input version=2 { action { name=Jump bind=["Key.W", "Key.Up"] } }`),
		},
		{
			Name: "binding-option", Severity: isWarning,
			Summary: "An option of a binding does not do what it says.",
			Detail:  "`invert=false` still inverts, and the number of `scale` or `deadzone` is not checked.",
			Wrong:   example(`input version=2 { action { name=Jump bind=["Pad.RT invert=false"] } }`),
			Right:   example(`input version=2 { action { name=Jump bind=["Pad.RT"] } }`),
		},
		{
			Name: "built-in-event", Severity: isWarning,
			Summary: "An animation event tries to change `Footstep` or `Hit`, which are built in.",
			Wrong:   example(`animation { event "Hit" payload=int {} }`),
			Right:   example(`animation { event "Damage" payload=int {} }`),
		},
		{
			Name: "player-only", Severity: isWarning,
			Summary: "`defaults` has a key that only a player may set.",
			Wrong:   example("defaults { audio { sampleRate=44100 } }"),
			Right:   example("defaults { audio { bus.music.volume=0.8 } }"),
		},
		{
			Name: "unknown-rule", Severity: isWarning,
			Summary: "`lint` ignores a rule that does not exist.",
			Wrong:   example(`lint { ignore=["slow-simulaton"] }`),
			Right:   example(`lint { ignore=["slow-simulation"] }`),
		},
		{
			Name: "bad-event", Severity: isError,
			Summary: "An event of a scenario is malformed, or is not one of its model's.",
			Detail:  "An event is `WHEN:EVENT`, where WHEN is a frame (`30`) or a wall time (`2s`).",
			Wrong:   scenarioExample(`events=["30:puase"]`),
			Right:   scenarioExample(`events=["30:pause"]`),
		},
		{
			Name: "bad-yield", Severity: isError,
			Summary: "A coroutine's yield is malformed.",
			Detail:  "The yields are `wait(SECONDS)`, `waitUnscaled(SECONDS)`, `frames(N)` and `fixed(N)`.",
			Wrong:   scenarioExample(`coroutine "Fuse" { yields=["wait 0.5"] }`),
			Right:   scenarioExample(`coroutine "Fuse" { yields=["wait(0.5)"] }`),
		},
		{
			Name: "wrong-model", Severity: isError,
			Summary: "A scenario has a member that its model does not run.",
			Detail:  "Systems, scripts and coroutines belong to `aego`, and machines to `statement`.",
			Wrong:   scenarioExample(`model=unity script "Menu" {}`),
			Right:   scenarioExample(`model=aego script "Menu" {}`),
		},
	}
}
