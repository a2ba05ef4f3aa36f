package aegofile

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
)

// These mistakes are not part of any entry, and other tools would skip or hide
// them: the file's encoding, comments, conflict markers and odd spaces.

// RuleEncoding reports a byte-order mark, or a file in UTF-16.
var RuleEncoding = Rule{
	Name:     "encoding",
	Severity: Error,
	Summary:  "The file has a byte-order mark or is UTF-16.",
	Detail:   "Notepad and Windows PowerShell write these. The engine reads only UTF-8 without a mark.",
	Wrong:    "\uFEFF" + example("engine { fixedHz=60 }"),
	Right:    example("engine { fixedHz=60 }"),
}

// decodeUTF16 recognises what Windows PowerShell and Notepad's "Unicode" write,
// and returns it as UTF-8.
func decodeUTF16(src []byte) ([]byte, bool) {
	order, ok := utf16ByteOrder(src)
	if !ok {
		return nil, false
	}
	text, err := unicode.UTF16(order, unicode.UseBOM).NewDecoder().Bytes(src)
	return text, err == nil
}

// utf16ByteOrder goes by the byte-order mark. Without one, it looks for two ASCII
// characters at the start: in UTF-16, each has a zero for its high byte.
func utf16ByteOrder(src []byte) (order unicode.Endianness, isUTF16 bool) {
	switch {
	case bytes.HasPrefix(src, []byte{0xFF, 0xFE}):
		return unicode.LittleEndian, true
	case bytes.HasPrefix(src, []byte{0xFE, 0xFF}):
		return unicode.BigEndian, true
	case len(src) < 4:
		return order, false
	case src[0] != 0 && src[1] == 0 && src[3] == 0:
		return unicode.LittleEndian, true
	case src[1] != 0 && src[0] == 0 && src[2] == 0:
		return unicode.BigEndian, true
	}
	return order, false
}

// utf16Diagnostic reports src, which is UTF-16 for text.
func utf16Diagnostic(src, text []byte) Diagnostic {
	d := RuleEncoding.At(Range{},
		"the file is UTF-16, which the engine cannot read",
		"save it as UTF-8 without a byte-order mark")
	d.Fix = &Fix{
		Title: "Convert the file to UTF-8",
		Safe:  !bytes.ContainsRune(text, utf8.RuneError), // it stands for bytes that were not UTF-16, and are lost
		Edits: []Edit{{Range{0, len(src)}, string(text)}},
	}
	return d
}

// trivia explains a token for which isTrivia holds.
func (r *reporter) trivia(t token) Diagnostic {
	switch at := t.Range; t.kind {
	case tokenBOM:
		return byteOrderMark(at)
	case tokenComment:
		return comment(r.file, at)
	case tokenConflict:
		return mergeConflict(at)
	default:
		return oddSpace(at, r.text(t))
	}
}

func byteOrderMark(at Range) Diagnostic {
	d := RuleEncoding.At(at,
		"the file starts with a byte-order mark, which the engine refuses",
		"save it as UTF-8 without a BOM")
	d.Fix = safeFix("Remove the byte-order mark", Edit{Range: at})
	return d
}

// RuleComment reports a comment, in any of the styles that people try.
var RuleComment = Rule{
	Name:     "comment",
	Severity: Error,
	Summary:  "The file has a comment, and the format has none.",
	Detail:   "To mute a rule, use the `lint` section.",
	Wrong:    example("engine { fixedHz=60 } // as the display"),
	Right:    example("engine { fixedHz=60 }"),
}

func comment(f *File, at Range) Diagnostic {
	d := RuleComment.At(at, "this format has no comments, so the engine refuses the file", "remove the comment")
	d.Fix = unsafeFix("Remove the comment", f.Remove(at))
	return d
}

// RuleMergeConflict reports the markers of a merge conflict.
var RuleMergeConflict = Rule{
	Name:     "merge-conflict",
	Severity: Error,
	Summary:  "The file holds the markers of a merge conflict.",
	Wrong:    "project version=1 {\n<<<<<<< ours\n  module=\"game\"\n=======\n  module=\"moon\"\n>>>>>>> theirs\n}\n",
	Right:    "project version=1 {\n  module=\"moon\"\n}\n",
}

func mergeConflict(at Range) Diagnostic {
	return RuleMergeConflict.At(at,
		"this is an unresolved merge conflict",
		"keep one side, and remove the `<<<<<<<`, `=======` and `>>>>>>>` lines")
}

var ruleOddSpace = Rule{
	Name:     "odd-space",
	Severity: Error,
	Summary:  "A no-break space or another invisible character stands between tokens.",
	Detail:   "They come with text pasted from a web page or a chat.",
	Wrong:    example("engine {\u00A0fixedHz=60 }"),
	Right:    example("engine { fixedHz=60 }"),
}

func oddSpace(at Range, raw string) Diagnostic {
	const (
		noBreakSpace       = '\u00A0'
		narrowNoBreakSpace = '\u202F'
	)
	first, _ := utf8.DecodeRuneInString(raw)
	name := "an invisible character"
	if first == noBreakSpace || first == narrowNoBreakSpace {
		name = "a no-break space"
	}
	message := fmt.Sprintf("this is %s (%U), which the engine does not take for a space", name, first)
	d := ruleOddSpace.At(at, message, "use an ordinary space")
	d.Fix = safeFix("Use ordinary spaces", Edit{at, strings.Repeat(" ", utf8.RuneCountInString(raw))})
	return d
}
