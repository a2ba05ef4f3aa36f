package htmlreport

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheScriptDeclaresEachKeyOfTheOutline(t *testing.T) {
	script, err := os.ReadFile("assets/data.js")
	require.NoError(t, err)
	for _, field := range reflect.VisibleFields(reflect.TypeFor[outline]()) {
		if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); key != "" {
			assert.Regexp(t, `\b`+key+`\b`, string(script))
		}
	}
}
