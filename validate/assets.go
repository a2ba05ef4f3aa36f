package validate

import (
	"encoding/binary"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
)

// files checks the settings that name files, where the file is in a real project.
func (c *checker) files(v *schema.Values) {
	scene, icon := v.Entry("mainScene").Value, v.Entry("icon").Value
	if strings.ContainsAny(icon.Text, "\n\t") {
		c.report(aegofile.Diagnostic{
			Rule: "bad-icon", Severity: aegofile.Warning, Range: icon.Range,
			Message: "the engine reads `\\n` and `\\t` in this path as a line break and a tab, so the game will not have this icon",
			Help:    "write the path with `/`", Fix: replace(icon.Range, strings.ReplaceAll(icon.Raw, `\`, "/")),
		})
		icon = &aegofile.Value{}
	}
	hasScene := strings.Trim(scene.Text, "0") != ""
	if !hasScene && icon.Text == "" || !c.folder.isProject() {
		return
	}
	if hasScene {
		c.mainScene(scene)
	}
	if icon.Text != "" {
		c.icon(icon)
	}
}

func (c *checker) mainScene(v *aegofile.Value) {
	named := func(a Asset) bool { return strings.EqualFold(a.ID, v.Text) }
	scenes := c.folder.Scenes()
	if i := slices.IndexFunc(scenes, func(a Asset) bool { return named(a) && !a.Temporary }); i >= 0 {
		return
	} else if i = slices.IndexFunc(scenes, named); i >= 0 {
		c.report(aegofile.Diagnostic{
			Rule: "temporary-scene-id", Severity: aegofile.Warning, Range: v.Range,
			Message: fmt.Sprintf("%s has no sidecar, so this id is only a hash of its path, and will not last", scenes[i].Path),
			Help:    "open the project in the editor, choose the main scene again, and commit the scene's .meta file",
		})
		return
	}
	d := aegofile.Diagnostic{
		Rule: "missing-scene", Range: v.Range, Message: "no scene in the project has this id" + c.refusal(),
		Help: "copy the `id` from the scene's " + sceneExt + ".meta file",
	}
	others := c.folder.all()
	if i := slices.IndexFunc(others, named); i >= 0 {
		d.Message = fmt.Sprintf("this is the id of %s, which is not a scene%s", others[i].Path, c.refusal())
	}
	scenes = slices.DeleteFunc(scenes, func(a Asset) bool { return a.Temporary || a.ID == "" })
	for _, scene := range scenes {
		if len(scenes) == 1 || schema.Nearest(v.Text, []string{scene.ID}) != "" {
			literal := "asset(" + aegofile.Quote(scene.ID) + ")"
			d.Help, d.Fix = fmt.Sprintf("did you mean %s, which is %s?", scene.Path, q(literal)), replace(v.Range, literal)
		}
	}
	c.report(d)
}

func (c *checker) icon(v *aegofile.Value) {
	const signature, headerSize, least = "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", 24, 16
	name := path.Clean(v.Text)
	if !fs.ValidPath(name) { // outside the project's folder, which is all that can be seen
		return
	}
	d := aegofile.Diagnostic{Rule: "bad-icon", Severity: aegofile.Warning, Range: v.Range, Help: "use a PNG of at least 16x16"}
	switch header, err := readStart(c.folder.dir, name, headerSize); {
	case err != nil:
		d.Message, d.Help = "there is no file "+q(v.Text)+" in the project", "give the path from the project's folder, with `/`"
	case len(header) < headerSize || !strings.HasPrefix(string(header), signature):
		d.Message = q(v.Text) + " is not a PNG"
	default:
		w, h := binary.BigEndian.Uint32(header[16:]), binary.BigEndian.Uint32(header[20:])
		if min(w, h) >= least {
			return
		}
		d.Message = fmt.Sprintf("%s is only %dx%d", q(v.Text), w, h)
	}
	d.Message += ", so the game will not have this icon"
	c.report(d)
}
