package validate

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/game"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/schema"
)

// This file checks the fields of the `project` block, and the files that they name.

func (c *checker) checkProject(v *schema.Values) {
	c.checkMainScene(v.Entry("mainScene").Value)
	c.checkIcon(v.Entry("icon").Value)
	c.checkModule(v)
}

var ruleMissingModule = aegofile.Rule{
	Name: "missing-module", Severity: aegofile.Info, Varies: true, MayBeInfo: true,
	Summary: "The project has no `module`.",
	Detail: "The engine uses `game`, but the editor's next save would write an empty one, which does not load. " +
		"In a native project it is a warning, as the generated Go imports need it.",
	Wrong: "project version=1 {}\n",
	Right: "project version=1 {\n  module=\"game\"\n}\n",
}

func (c *checker) checkModule(v *schema.Values) {
	module := v.Entry("module")
	if module.Field != nil || module.Unread || v.Block().Damaged {
		return
	}
	d := ruleMissingModule.At(v.Block().NameRange,
		"`module` is missing; the editor's next save would write an empty one, which does not load",
		"add `module=\"game\"`, which is the default")
	if v.Bool("native") {
		d.Severity = aegofile.Warning
		d.Message = "`module` is missing, and the generated Go imports of a native project need it"
	}
	d.Fix = unsafeFix(`Add module="game"`, c.file.AddField(v.Block(), `module="game"`))
	c.report(d)
}

var ruleTemporarySceneID = aegofile.Rule{
	Name: "temporary-scene-id", Severity: aegofile.Warning,
	Summary: "`mainScene` matches only the hash of a scene's path.",
	Detail: "A file without a `.meta` sidecar has such an id until the editor writes one. " +
		"In the example, that file is scenes/new.aescene.",
	Wrong: example(`mainScene=asset("22fc2c8e41e0a9eb40d3cea45a9126e3")`),
	Right: example(`mainScene=asset("5c0ffee0000000000000000000000001")`),
}

func (c *checker) checkMainScene(id *aegofile.Value) {
	if id.Text == "" || !c.folder.IsGame() {
		return
	}
	matches := withID(c.folder.Scenes(), id.Text)
	switch {
	case len(matches) == 0:
		c.reportMissingScene(id)
	case !slices.ContainsFunc(matches, game.Asset.HasLastingID):
		c.report(ruleTemporarySceneID.At(id.Range,
			matches[0].Path+" has no sidecar, so this id is only a hash of its path, and will not last",
			"open the project in the editor, choose the main scene again, and commit the scene's .meta file"))
	}
}

func withID(assets []game.Asset, id string) []game.Asset {
	var found []game.Asset
	for _, a := range assets {
		if a.ID == id { // both are in lower case
			found = append(found, a)
		}
	}
	return found
}

var ruleMissingScene = aegofile.Rule{
	Name: "missing-scene", Severity: aegofile.Error,
	Summary: "`mainScene` is the id of no scene.",
	Detail: "In the example, the only scene is scenes/level.aescene, and its sidecar holds the id that ends in 1. " +
		"Files are looked at only where `assets`, `scenes`, `scripts` or `prefabs` exists.",
	Wrong: example(`mainScene=asset("5c0ffee0000000000000000000000002")`),
	Right: example(`mainScene=asset("5c0ffee0000000000000000000000001")`),
}

func (c *checker) reportMissingScene(id *aegofile.Value) {
	message := "no scene in the project has this id"
	if others := withID(c.folder.Assets(), id.Text); len(others) > 0 {
		message = fmt.Sprintf("this is the id of %s, which is not a scene", others[0].Path)
	}
	d := ruleMissingScene.At(id.Range, message+c.refusal(), "copy the `id` from the scene's "+game.SceneExt+".meta file")
	candidates := slices.DeleteFunc(c.folder.Scenes(), func(a game.Asset) bool { return !a.HasLastingID() })
	for _, scene := range candidates {
		if len(candidates) == 1 || words.Nearest(id.Text, []string{scene.ID}) != "" {
			literal := "asset(" + aegofile.Quote(scene.ID) + ")"
			d.Help = fmt.Sprintf("did you mean %s, which is %s?", scene.Path, words.Excerpt(literal))
			d.Fix = replaceFix(id.Range, literal)
		}
	}
	c.report(d)
}

var ruleBadIcon = aegofile.Rule{
	Name: "bad-icon", Severity: aegofile.Warning,
	Summary: "`icon` is not a PNG of at least 16x16 in the project.",
	Wrong:   example(`icon="assets/icon.bmp"`),
	Right:   example(`icon="assets/icon.png"`),
}

const minIconPixels = 16 // a side

func (c *checker) checkIcon(icon *aegofile.Value) {
	const consequence = ", so the game will not have this icon"
	if strings.ContainsAny(icon.Text, "\n\t") { // a Windows path, such as "art\new.png"
		message := "the engine reads `\\n` and `\\t` in this path as a line break and a tab"
		d := ruleBadIcon.At(icon.Range, message+consequence, "write the path with `/`")
		d.Fix = replaceFix(icon.Range, strings.ReplaceAll(icon.Raw, `\`, "/"))
		c.report(d)
		return
	}
	name := path.Clean(icon.Text)
	isInFolder := fs.ValidPath(name) // no other file can be seen
	if icon.Text == "" || !isInFolder || !c.folder.IsGame() {
		return
	}
	image, isKnown := c.folder.Image(name)
	if !isKnown {
		return
	}
	var message string
	help := "use a PNG of at least 16x16"
	switch {
	case !image.Exists:
		message = "there is no file " + words.Excerpt(icon.Text) + " in the project"
		help = "give the path from the project's folder, with `/`"
	case !image.IsPNG:
		message = words.Excerpt(icon.Text) + " is not a PNG"
	case min(image.Width, image.Height) < minIconPixels:
		message = fmt.Sprintf("%s is only %dx%d", words.Excerpt(icon.Text), image.Width, image.Height)
	default:
		return
	}
	c.report(ruleBadIcon.At(icon.Range, message+consequence, help))
}
