package workspace_test

import (
	"fmt"
	"path/filepath"

	"github.com/aego-tools/aego/internal/workspace"
)

func ExampleExpand() {
	const sample = "../../testdata"
	files, errs := workspace.Expand([]string{sample, sample + "/...", "nowhere"})
	fmt.Println(len(files), filepath.Base(files[0]))
	fmt.Println(errs[0])
	// Output:
	// 1 project.aego
	// cannot read nowhere: no such file or folder; check the path
}
