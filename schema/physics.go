package schema

import "github.com/aego-tools/aego/aegofile"

var physics = &Section{
	Name: "physics", Doc: "The physics solver and its collision layers.", MaxVersion: 1, WrongKind: ReadAsEmpty, listsOnly: true, float32: true,
	Settings: []*Setting{
		{Name: "gravity", Type: Float, List: true, MinItems: 2, MaxItems: 2, def: list(number(0), number(9.81)), Example: "[0, 20]", Doc: "Gravity, as x and y. `[0, 0]` is none."},
		solver("substeps", Int, 4, between(0, 64), "8", "Solver substeps in each fixed step."),
		solver("velocityIterations", Int, 1, between(0, 64), "2", "The solver's velocity iterations."),
		solver("relaxIterations", Int, 1, between(0, 64), "2", "The solver's relaxation iterations."),
		solver("contactHertz", Float, 30, atLeast(0), "60", "The stiffness of contacts, as a frequency."),
		solver("contactDampingRatio", Float, 10, atLeast(0), "5", "The damping of contacts."),
		solver("contactPushVelocity", Float, 3, atLeast(0), "1", "How fast overlapping bodies are pushed apart."),
		solver("restitutionThreshold", Float, 1, atLeast(0), "0.5", "The speed below which bodies do not bounce."),
		solver("linearSlop", Float, 0.005, between(0, 0.02), "0.01", "The overlap that contacts allow."),
		solver("sleepLinear", Float, 0.01, atLeast(0), "0.05", "The speed below which a body may sleep."),
		solver("sleepAngular", Float, 0.0349066, atLeast(0), "0.1", "The spin below which a body may sleep."),
		{Name: "sleepTime", Type: Float, Unit: seconds, def: number(0.5), Limits: atLeast(0), zeroIsDefault: true, Example: "1", Doc: "How long a body rests before it sleeps."},
		{
			Name: "layers", Type: Word, List: true, MaxItems: 32, def: list(bare("Default")), zeroIsDefault: true, Example: "[Default, Ground, Player]",
			Doc:  "The collision layers, each named once. `\"\"` is an unused slot.",
			form: &form{identifier.doc + ", and not `true` or `false`", func(s string) bool { return s == "" || identifier.accepts(s) && s != "true" && s != "false" }},
		},
	},
	Blocks: []*Section{{
		Name: "collide", Repeat: Merged, UnknownBlock: Ignored, WrongKind: ReadAsEmpty, listsOnly: true,
		Doc: "Which layers collide. A layer with no rule collides with all; two collide only if neither's rule leaves the other out.",
		AnyField: &Setting{
			Name: "LAYER", Type: Word, List: true, Refers: Layer, form: named, Example: "[Default]",
			Doc:     "The declared layers that this declared layer collides with. A layer has at most one rule.",
			derived: &derived{"every layer", func(v *Values) *aegofile.Value { return list(v.Declared(Layer)...) }},
		},
	}},
}

func solver(name string, t Type, def float64, limits *Limits, example, doc string) *Setting {
	return &Setting{Name: name, Type: t, def: number(def), Limits: limits, zeroIsDefault: true, Example: example, Doc: doc}
}
