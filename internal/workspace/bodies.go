package workspace

import (
	"fmt"
	"path/filepath"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/game"
	"github.com/aego-tools/aego/internal/words"
)

// AdviseOnBodies says how to draw smoothly when frames run different numbers of steps. In a game
// folder it reads the scenes, to say which bodies lack `interpolate`, and is empty if none does.
func (s Setup) AdviseOnBodies() string {
	general := s.Config.Model.OnUnevenSteps
	if s.Project == nil {
		return general
	}
	folder := s.Project.checkOptions(nil).Folder
	if !folder.IsGame() {
		return general
	}
	var count int64
	var first string
	for _, file := range folder.Files() {
		if file.Unread != nil && (file.Format == game.Scene || file.Format == game.NoFormat) {
			return general // no count would be sure
		}
		for _, use := range file.Uses {
			if use.Kind != game.SteppedBodies || filepath.Ext(file.Path) == ".aepreset" { // a preset is no body in the game
				continue
			}
			if count == 0 {
				first = s.placeOf(folder, file.Path, use.Range.Start)
			}
			count += int64(use.Number())
		}
	}
	switch count {
	case 0:
		return ""
	case 1:
		return fmt.Sprintf("For smooth motion, set interpolate=true on the 1 moving body that lacks it, at %s.", first)
	}
	return fmt.Sprintf("For smooth motion, set interpolate=true on the %s moving bodies that lack it; the first is at %s.", words.Grouped(count), first)
}

// placeOf names an offset in a file of the game, as PATH:LINE.
func (s Setup) placeOf(folder *game.Folder, path string, offset int) string {
	name := filepath.Join(filepath.Dir(s.Project.Name), filepath.FromSlash(path))
	text, err := folder.Source(path)
	if err != nil {
		return name
	}
	return fmt.Sprintf("%s:%d", name, aegofile.NewLines(text).Line(offset))
}
