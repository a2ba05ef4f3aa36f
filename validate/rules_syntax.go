package validate

import "strings"

func syntaxRules() []Rule {
	return []Rule{
		{
			Name: "syntax", Severity: isError,
			Summary: "The text does not follow the syntax.",
			Detail:  "A field is `name=value`, and a block is `name { ... }`.",
			Wrong:   example("engine { fixedHz 60 }"),
			Right:   example("engine { fixedHz=60 }"),
		},
		{
			Name: "empty-file", Severity: isError,
			Summary: "The file holds no block.",
			Wrong:   "",
			Right:   example("engine { fixedHz=60 }"),
		},
		{
			Name: "encoding", Severity: isError,
			Summary: "The file has a byte-order mark or is UTF-16.",
			Detail:  "Notepad and Windows PowerShell write these. The engine reads only UTF-8 without a mark.",
			Wrong:   "\uFEFF" + example("engine { fixedHz=60 }"),
			Right:   example("engine { fixedHz=60 }"),
		},
		{
			Name: "comment", Severity: isError,
			Summary: "The file has a comment, and the format has none.",
			Detail:  "To mute a rule, use the `lint` section.",
			Wrong:   example("engine { fixedHz=60 } // as the display"),
			Right:   example("engine { fixedHz=60 }"),
		},
		{
			Name: "merge-conflict", Severity: isError,
			Summary: "The file holds the markers of a merge conflict.",
			Wrong:   "project version=1 {\n<<<<<<< ours\n  module=\"game\"\n=======\n  module=\"moon\"\n>>>>>>> theirs\n}\n",
			Right:   "project version=1 {\n  module=\"moon\"\n}\n",
		},
		{
			Name: "odd-space", Severity: isError,
			Summary: "A no-break space or another invisible character stands between tokens.",
			Detail:  "They come with text pasted from a web page or a chat.",
			Wrong:   example("engine {\u00A0fixedHz=60 }"),
			Right:   example("engine { fixedHz=60 }"),
		},
		{
			Name: "colon-for-equals", Severity: isError,
			Summary: "A field is written with `:`.",
			Wrong:   example("engine { fixedHz: 60 }"),
			Right:   example("engine { fixedHz=60 }"),
		},
		{
			Name: "stray-separator", Severity: isError,
			Summary: "A `;` or `,` stands between fields, or a comma ends a list.",
			Wrong:   example("engine { fixedHz=60; }"),
			Right:   example("engine { fixedHz=60 }"),
		},
		{
			Name: "wrong-quotes", Severity: isError,
			Summary: "A string is in single or curly quotes.",
			Wrong:   example("name='Moon Hopper'"),
			Right:   example(`name="Moon Hopper"`),
		},
		{
			Name: "missing-quote", Severity: isError,
			Summary: "A string is not closed, or text has no quotes.",
			Wrong:   example("name=Moon Hopper"),
			Right:   example(`name="Moon Hopper"`),
		},
		{
			Name: "bad-escape", Severity: isError,
			Summary: "A backslash starts no escape that the engine knows.",
			Detail:  "This is usually a Windows path.",
			Wrong:   example(`name="Moon\Hopper"`),
			Right:   example(`name="Moon/Hopper"`),
		},
		{
			Name: "bad-number", Severity: isError,
			Summary: "A number is written in a way that the engine cannot read.",
			Detail:  "It takes no `.5`, `0,1`, `100ms`, `60f` or `1/60`.",
			Wrong:   example("engine { maxFrameDelta=100ms }"),
			Right:   example("engine { maxFrameDelta=0.1 }"),
		},
		{
			Name: "bad-color", Severity: isError,
			Summary: "A colour does not have exactly 8 hex digits.",
			Wrong:   example("art { palette=[#1a1c2c] }"),
			Right:   example("art { palette=[#1a1c2cff] }"),
		},
		{
			Name: "missing-value", Severity: isError,
			Summary: "A field has no value.",
			Wrong:   example("engine { fixedHz= }"),
			Right:   example("engine { fixedHz=60 }"),
		},
		{
			Name: "missing-brace", Severity: isError,
			Summary: "A block or a list lacks a brace or bracket.",
			Wrong:   example("engine { fixedHz=60"),
			Right:   example("engine { fixedHz=60 }"),
		},
		{
			Name: "outside-root", Severity: isError,
			Summary: "Something stands outside the root block.",
			Detail:  "This is usually a section pasted at the end of the file.",
			Wrong:   example("native=false") + "engine { fixedHz=60 }\n",
			Right:   example("native=false", "engine { fixedHz=60 }"),
		},
		{
			Name: "angle-brackets", Severity: isWarning,
			Summary: "A block is written with `<` and `>`.",
			Detail:  "This tool reads it as meant, but the engine needs braces, so use `--strict` in CI.",
			Wrong:   example("engine < fixedHz=60 >"),
			Right:   example("engine { fixedHz=60 }"),
		},
		{
			Name: "bare-engine", Severity: isWarning,
			Summary: "An `engine` block stands alone in the file.",
			Detail:  "The engine's manual prints it that way, and this tool reads it as meant, but the engine needs the `project` around it, so use `--strict` in CI.",
			Wrong:   "engine { fixedHz=60 }\n",
			Right:   example("engine { fixedHz=60 }"),
		},
		{
			Name: "wrong-root", Severity: isError,
			Summary: "The root block is not `project` or `scenario`.",
			Wrong:   "projekt version=1 {\n  module=\"game\"\n}\n",
			Right:   "project version=1 {\n  module=\"game\"\n}\n",
		},
		{
			Name: "final-newline", Severity: isWarning,
			Summary: "The file does not end with a newline.",
			Detail:  "The engine's own checker fails on that.",
			Wrong:   strings.TrimSpace(example("engine { fixedHz=60 }")),
			Right:   example("engine { fixedHz=60 }"),
		},
	}
}
