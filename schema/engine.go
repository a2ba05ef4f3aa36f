package schema

var engine = &Section{
	Name: "engine", Doc: "The clock: the fixed step, and how much of a long frame the game catches up on.", MaxVersion: 1,
	Settings: []*Setting{
		{
			Name: "fixedHz", Type: Float, Unit: hertz, def: number(60), Limits: between(0, 1000), zeroIsDefault: true,
			slip: givenAsStepLength, Example: "120",
			Doc: "Fixed steps a second: how often FixedUpdate and physics run.",
		},
		{
			Name: "maxFrameDelta", Type: Float, Unit: seconds, def: number(0.1), Limits: between(0, 1), zeroIsDefault: true,
			slip: givenInMilliseconds, Example: "0.25",
			Doc: "The longest frame that the clock counts. A longer one is cut to this, and the rest is lost.",
		},
		{
			Name: "maxFixedSteps", Type: Int, def: number(4), Limits: between(0, 64), zeroIsDefault: true, Example: "8",
			Doc: "The most fixed steps that one frame runs. Any more that are owed are dropped.",
		},
		{Name: "crashScene", Type: Bool, def: boolean(true), Example: "false", Doc: "Whether crash bundles include the scene."},
		{
			Name: "spikeMs", Type: Float, Unit: milliseconds, Limits: atLeast(0), Example: "50",
			Doc: "The editor saves a bundle after a frame slower than this. 0 turns that off.",
		},
	},
}
