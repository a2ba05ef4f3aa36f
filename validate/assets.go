package validate

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
)

const sceneExt = ".aescene"

var assetFolders = []string{"assets", "scenes", "scripts", "prefabs"}

// An Asset is a file of a project, with the id that the engine gives it.
type Asset struct {
	Path string // slash-separated, from the project's folder
	ID   string // 32 hex digits, in lower case
	// Temporary is set when the file has no sidecar, so that its id is only a hash of its path.
	Temporary bool
}

// Scenes lists the scenes in a project's folder.
func Scenes(dir fs.FS) []Asset {
	return assets(dir, func(name string) bool { return strings.EqualFold(path.Ext(name), sceneExt) })
}

func assets(dir fs.FS, wanted func(name string) bool) []Asset {
	var found []Asset
	for _, folder := range assetFolders {
		// A folder that is missing or unreadable holds no asset for the engine either.
		_ = fs.WalkDir(dir, folder, func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil, entry.IsDir() && strings.HasPrefix(entry.Name(), "."):
				return fs.SkipDir
			case !entry.IsDir() && path.Ext(name) != ".meta" && wanted(name):
				found = append(found, assetAt(dir, name))
			}
			return nil
		})
	}
	return found
}

func assetAt(dir fs.FS, name string) Asset {
	src, err := readStart(dir, name+".meta", aegofile.MaxSize)
	if errors.Is(err, fs.ErrNotExist) {
		hash := sha256.Sum256([]byte("aego.meta/" + name))
		return Asset{name, hex.EncodeToString(hash[:16]), true}
	}
	if f, err := aegofile.Parse(src); err == nil && f.Root != nil && f.Root.Name == "meta" {
		if i := slices.IndexFunc(f.Root.Fields, func(f *aegofile.Field) bool { return f.Name == "id" }); i >= 0 {
			return Asset{Path: name, ID: strings.ToLower(f.Root.Fields[i].Value.Text)}
		}
	}
	return Asset{Path: name}
}

// readStart reads up to n bytes of a regular file. Opening a pipe could hang.
func readStart(dir fs.FS, name string, n int64) ([]byte, error) {
	if info, err := fs.Stat(dir, name); err != nil || !info.Mode().IsRegular() {
		return nil, errors.Join(err, fs.ErrInvalid)
	}
	f, err := dir.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, n))
}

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
	if c.dir == nil || !hasScene && icon.Text == "" || !slices.ContainsFunc(assetFolders, func(folder string) bool {
		info, err := fs.Stat(c.dir, folder)
		return err == nil && info.IsDir()
	}) {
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
	scenes := Scenes(c.dir)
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
	others := assets(c.dir, func(string) bool { return true })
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
	switch header, err := readStart(c.dir, name, headerSize); {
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
