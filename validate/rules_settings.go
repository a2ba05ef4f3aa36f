package validate

func settingRules() []Rule {
	return []Rule{
		{
			Name: "bad-version", Severity: isError, Varies: true,
			Summary: "A `version` is one that the engine does not know, or is not a whole number.",
			Detail:  "The root takes up to 1, `input` up to 2, and the other sections exactly 1.",
			Wrong:   example("engine version=2 { fixedHz=60 }"),
			Right:   example("engine version=1 { fixedHz=60 }"),
		},
		{
			Name: "ignored-label", Severity: isWarning,
			Summary: "A block has a label that the engine ignores.",
			Wrong:   example(`engine "main" { fixedHz=60 }`),
			Right:   example("engine { fixedHz=60 }"),
		},
		{
			Name: "ignored-attribute", Severity: isWarning,
			Summary: "A field stands before the brace, where the engine reads only `version`.",
			Wrong:   example("engine fixedHz=120 {}"),
			Right:   example("engine { fixedHz=120 }"),
		},
		{
			Name: "unknown-field", Severity: isError, Varies: true,
			Summary: "A section has no field of that name.",
			Detail:  "`engine`, `render2d`, `debug`, `input` and `physics` refuse it; the rest ignore it.",
			Wrong:   example("engine { fixedhz=60 }"),
			Right:   example("engine { fixedHz=60 }"),
		},
		{
			Name: "unknown-block", Severity: isError, Varies: true,
			Summary: "A section holds a block that it does not know.",
			Wrong:   example("physics { colide {} }"),
			Right:   example("physics { collide {} }"),
		},
		{
			Name: "unknown-section", Severity: isWarning,
			Summary: "The engine does not know a section, or an owner in `defaults`.",
			Detail:  "With `native=true`, only a near miss of a known name is reported. List sections of your own in `lint { sections=[...] }`.",
			Wrong:   example("engin { fixedHz=60 }"),
			Right:   example("engine { fixedHz=60 }"),
		},
		{
			Name: "old-section-name", Severity: isInfo,
			Summary: "A section has its old name.",
			Wrong:   example("render { pixelsPerUnit=16 }"),
			Right:   example("render2d { pixelsPerUnit=16 }"),
		},
		{
			Name: "duplicate-section", Severity: isWarning,
			Summary: "A section is given twice, and the engine reads only the first.",
			Wrong:   example("engine { fixedHz=60 }", "engine { maxFixedSteps=8 }"),
			Right:   example("engine { fixedHz=60 maxFixedSteps=8 }"),
		},
		{
			Name: "duplicate-field", Severity: isWarning,
			Summary: "A field is given twice, and only one counts.",
			Detail:  "The last counts, except at the top level, in `window`, in a version 1 axis and among attributes, where the first does.",
			Wrong:   example("engine { fixedHz=30 fixedHz=60 }"),
			Right:   example("engine { fixedHz=60 }"),
		},
		{
			Name: "wrong-kind", Severity: isWarning, Varies: true,
			Summary: "A value is of the wrong kind.",
			Detail:  "`engine`, `render2d` and `debug` refuse it, and `defaults` skips it. Elsewhere it is read as empty, 0 or false, which is an error only if that is not valid.",
			Wrong:   example(`window { width="800" }`),
			Right:   example("window { width=800 }"),
		},
		{
			Name: "out-of-range", Severity: isError, Varies: true,
			Summary: "A number, or the length of a list, is outside its limits.",
			Detail:  "The engine clamps nothing. Limits include their ends.",
			Wrong:   example("engine { fixedHz=5000 }"),
			Right:   example("engine { fixedHz=120 }"),
		},
		{
			Name: "dropped-fraction", Severity: isWarning,
			Summary: "A whole-number setting has a fraction, which the engine cuts off.",
			Wrong:   example("engine { maxFixedSteps=4.5 }"),
			Right:   example("engine { maxFixedSteps=5 }"),
		},
		{
			Name: "zero-means-default", Severity: isInfo,
			Summary: "A setting is 0, which the engine takes for its default.",
			Wrong:   example("engine { maxFixedSteps=0 }"),
			Right:   example("engine { maxFixedSteps=4 }"),
		},
		{
			Name: "unit-slip", Severity: isWarning,
			Summary: "A value is within its limits, but looks as if it were in another unit.",
			Wrong:   example("engine { fixedHz=0.02 }"),
			Right:   example("engine { fixedHz=50 }"),
		},
		{
			Name: "bad-choice", Severity: isError, Varies: true,
			Summary: "A value is not one of the choices.",
			Wrong:   example(`defaultSpace="3D"`),
			Right:   example(`defaultSpace="3d"`),
		},
		{
			Name: "bad-value", Severity: isError, Varies: true,
			Summary: "A text does not have the form that its setting needs.",
			Wrong:   example(`mainScene="level1"`),
			Right:   example(`mainScene=""`),
		},
	}
}
