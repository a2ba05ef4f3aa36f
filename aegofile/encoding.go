package aegofile

import (
	"bytes"

	"golang.org/x/text/encoding/unicode"
)

// decodeUTF16 recognises what Windows PowerShell and Notepad's "Unicode" write,
// and returns it as UTF-8 with the diagnostic that says so.
func decodeUTF16(src []byte) ([]byte, Diagnostic, bool) {
	var order unicode.Endianness
	switch {
	case bytes.HasPrefix(src, []byte{0xFF, 0xFE}), len(src) >= 4 && src[0] != 0 && src[1] == 0 && src[3] == 0:
		order = unicode.LittleEndian
	case bytes.HasPrefix(src, []byte{0xFE, 0xFF}), len(src) >= 4 && src[1] != 0 && src[0] == 0 && src[2] == 0:
		order = unicode.BigEndian
	default:
		return nil, Diagnostic{}, false
	}
	text, err := unicode.UTF16(order, unicode.UseBOM).NewDecoder().Bytes(src)
	if err != nil {
		return nil, Diagnostic{}, false
	}
	fix := safeFix("Convert the file to UTF-8", Edit{Range{0, len(src)}, string(text)})
	fix.Safe = !bytes.ContainsRune(text, '\uFFFD') // else some bytes were not UTF-16, and are lost
	return text, Diagnostic{
		Rule:    RuleEncoding.Name,
		Message: "the file is UTF-16, which the engine cannot read",
		Help:    "save it as UTF-8 without a byte-order mark",
		Fix:     fix,
	}, true
}

// RuleEncoding reports a byte-order mark, or a file in UTF-16.
var RuleEncoding = Rule{
	Name:     "encoding",
	Severity: Error,
	Summary:  "The file has a byte-order mark or is UTF-16.",
	Detail:   "Notepad and Windows PowerShell write these. The engine reads only UTF-8 without a mark.",
	Wrong:    "\uFEFF" + example("engine { fixedHz=60 }"),
	Right:    example("engine { fixedHz=60 }"),
}
