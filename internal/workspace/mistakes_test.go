package workspace

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/simulate"
)

func TestTheLibraryAndTheCommandsRefuseTheSameSettings(t *testing.T) {
	for src, isRefused := range map[string]bool{
		"":                                               true,
		"scene {}":                                       true,
		"window {} physics {}":                           true,
		"project version=2 { engine {} }":                true,
		"project { engine version=2 {} }":                true,
		"project { engine { fixedHz=5000 } }":            true,
		"project { engine { fixedHz= } }":                true,
		"project { engine { fixedHZ=30 } }":              true,
		"project { engine { window {} } }":               true,
		`project { engine { fixedHz="30" fixedHz=30 } }`: true,
		"project {}\nengine { fixedHz=30 }":              true,
		"engine {}\nproject { engine { fixedHz=30 } }":   true,
		"engine { fixedHz=5000 }\nwindow {}":             true,

		"project { engine { fixedHz=5000 fixedHz=30 } }":   false,
		"project { engine {} window { width= } }":          false,
		"project { module=5 }":                             false,
		`project { name="my engine" physics { odd {} } }`:  false,
		"project { engine {} }\nwindow {}":                 false,
		"\uFEFFengine { fixedHz=30 }":                      false,
		"project {\n  // note\n  engine { fixedHz=30 }\n}": false,

		// A block that is misspelt or misplaced.
		"project { engin { fixedHz=30 } }":                         true,
		"project { engin { fixed_hz=30 } }":                        true,
		"project { native=true Engine {} }":                        true,
		`project { engin {} lint { ignore=["unknown-section"] } }`: true,
		"project { engine {} engin { fixedHz=30 } }":               true,
		"project { physics { engine {} } }":                        true,
		"project { physics { engine { power=3 } } }":               true,
		"project { window { engine {} } }":                         true,
		"project { defaults { engine { fixedHz=30 } } }":           true,
		"project { settings { engine { fixedHz=30 } } }":           true,

		// A block that only has the name, or one like it.
		`project { native=true online { server="x" } }`:                       false,
		"project { native=true online { engine { fixedHz=30 } } }":            false,
		"project { ending { credits {} } }":                                   false,
		"project { engineer { count=2 } }":                                    false,
		`project { engines { fixedHz=30 } lint { sections=["engines"] } }`:    false,
		"project { native=true car { engine { fixedHz=30 } } }":               false,
		`project { car { engine { fixedHz=30 } } lint { sections=["car"] } }`: false,
		`project { engines {} lint { sections=["engines"] } }`:                false,
		"project { car { engine { power=3 } } }":                              false,
		"project { engine {} engines { count=2 } }":                           false,
		"project { input { axes { engine { negative=A positive=D } } } }":     false,
	} {
		path := newFile(t, ProjectFile, src)
		_, err := new(Loader).Prepare(Request{Project: path})
		assert.Equal(t, isRefused, err != nil, "Prepare: %s: %v", src, err)
		_, err = simulate.ReadProject(path)
		assert.Equal(t, isRefused, err != nil, "ReadProject: %s: %v", src, err)
	}
}

func TestWhichErrorsKeepASettingFromUse(t *testing.T) {
	tooManyProblems := "project {\n" + strings.Repeat("x=1\n", aegofile.MaxDiagnostics) + "physics {} }"
	for _, c := range []struct {
		src, key  string
		isRefused bool
	}{
		{"project { module=5 }", "name", true},
		{"project { engine { fixedHz=5000 } }", "name", false},
		{"project { physics { collide { A=[B] } } }", "physics.gravity", true},
		{"project { engine { window {} } }", "window.width", true},
		{"project { windw {} }", "window.width", false},
		{tooManyProblems, "physics.gravity", true},
	} {
		doc := load(t, newFile(t, ProjectFile, c.src))
		entry, err := doc.Find(c.key)
		if assert.NoError(t, err) {
			_, err = doc.RequireValid(entry.In)
			assert.Equal(t, c.isRefused, err != nil, "%s in %.60s", c.key, c.src)
		}
	}
}
