package validate

import (
	"fmt"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/game"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/schema"
)

// This file judges what scenes store: layers by their index, and scripts by their label.

const exampleScene = "scenes/level.aescene"

// sceneExample is a scene whose one node has one component.
func sceneExample(component, line string) string {
	node := aegofile.Enclose(`node "1"`, aegofile.Enclose("component "+aegofile.Quote(component), line))
	return aegofile.Enclose("scene version=1", node) + "\n"
}

var ruleUnnamedLayer = aegofile.Rule{
	Name: "unnamed-layer", Severity: aegofile.Warning,
	Summary:     "A body is on a layer that has no name, so it collides with everything.",
	Detail:      "A scene stores the layer's index in `physics.layers`. With no `layers`, there is only index 0, `Default`.",
	Wrong:       sceneExample("physics.Body2D", "layer=3"),
	Right:       sceneExample("physics.Body2D", "layer=0"),
	ExampleFile: exampleScene,
}

func (g *gameChecker) judgeLayerIndex(use game.Use) *fault {
	index := use.Number()
	if game.LayerAt(g.root, index) != "" || g.usableNames(schema.Layer).incomplete {
		return nil
	}
	layers := g.root.Child("physics").Entry("layers")
	help := "put the body on a layer that has a name"
	if index >= 0 && index < float64(layers.Setting.MaxItems) {
		help += fmt.Sprintf(", or give `physics.layers` a name at index %s, counting from 0", use.Name)
	}
	message := fmt.Sprintf("layer %s has no name, so a body on it collides with everything", use.Name)
	if use.IsImplied {
		message = "this body has no `layer`, and " + message
	}
	return &fault{rule: ruleUnnamedLayer, message: message, help: help, related: relatedEntry(layers)}
}

var ruleOldModule = aegofile.Rule{
	Name: "old-module", Severity: aegofile.Warning,
	Summary: "A script is attached or imported under another module than the project's.",
	Detail: "A script's label is the module, its folders below `scripts` and its name, joined by dots. " +
		"After `module` is renamed, every attachment does nothing. A label that a script gives in `@former` still holds. " +
		"An import is reported if a label has its module, or with `--against`, if the base has. In the example, scripts/hero.aes declares `script Hero`.",
	Wrong:       sceneExample("engine.Script", `script "demo.Hero" {}`),
	Right:       sceneExample("engine.Script", `script "game.Hero" {}`),
	ExampleFile: exampleScene,
}

const (
	labelFails  = "it names no script and does nothing"
	importFails = "it names none of the game's scripts"
)

func (g *gameChecker) judgeLabel(use game.Use) *fault {
	module := g.root.Entry("module")
	old, tail, isStale := g.labels.Stale(use, module.Value.Text)
	switch {
	case module.Unread:
		return nil
	case !isStale:
		return g.judgeByBaseModule(use, labelFails)
	}
	label := game.Dotted(module.Value.Text) + "." + tail
	return g.oldModuleFault(use, old, label, labelFails)
}

func (g *gameChecker) judgeImport(use game.Use) *fault {
	module := g.root.Entry("module")
	_, isOfModule := game.CutModule(use, module.Value.Text)
	if module.Unread || strings.HasPrefix(use.Name+"/", "aego/") {
		return nil
	}
	for end := len(use.Name); end > 0 && !isOfModule; end = strings.LastIndexByte(use.Name[:end], '/') { // the longest module wins
		if old := game.Dotted(use.Name[:end]); g.modulesOfStaleLabels()[old] {
			return g.oldModuleFault(use, old, module.Value.Text+use.Name[end:], importFails)
		}
	}
	return g.judgeByBaseModule(use, importFails)
}

// judgeByBaseModule finds what one version cannot show, as when `studio/moon` has become `studio`.
func (g *gameChecker) judgeByBaseModule(use game.Use, consequence string) *fault {
	if g.base == nil {
		return nil
	}
	old := g.base.project.Text("module")
	fixed, isLeft := g.labels.LeftBehind(use, old, g.root.Text("module"))
	if !isLeft {
		return nil
	}
	f := g.oldModuleFault(use, game.Dotted(old), fixed, consequence)
	f.message = fmt.Sprintf("%s still has the base's module %s, so %s", words.Excerpt(use.Name), words.Excerpt(old), consequence)
	return f
}

// modulesOfStaleLabels returns them dotted.
func (g *gameChecker) modulesOfStaleLabels() map[string]bool {
	if g.oldModules != nil {
		return g.oldModules
	}
	g.oldModules = map[string]bool{}
	for _, file := range g.folder.Files() {
		for _, use := range file.Uses {
			if use.Kind != game.Label && use.Kind != game.MemberLabel {
				continue
			}
			if old, _, isStale := g.labels.Stale(use, g.root.Text("module")); isStale {
				g.oldModules[old] = true
			}
		}
	}
	return g.oldModules
}

func (g *gameChecker) oldModuleFault(use game.Use, oldModule, fixed, consequence string) *fault {
	module := words.Excerpt(g.root.Text("module"))
	return &fault{
		rule:      ruleOldModule,
		message:   fmt.Sprintf("%s does not start with the module %s, so %s", words.Excerpt(use.Name), module, consequence),
		help:      "write " + words.Excerpt(fixed) + ", or undo the change of `module`",
		related:   relatedEntry(g.root.Entry("module")),
		group:     "module " + oldModule,
		fixTitle:  "Write the module " + module,
		fixedName: fixed,
	}
}
