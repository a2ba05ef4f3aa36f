package game

import (
	"bytes"
	"slices"
	"strconv"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
)

// recordedKinds says what follows the first word of a line.
var recordedKinds = map[string]Kind{
	"project": RecordedGame, "actions": RecordedAction, "players": RecordedPlayers, "fixedHz": RecordedRate,
}

// readRecording finds no use in a file that does not start as a recording of the known version.
func readRecording(source []byte) ([]Use, *Unread) {
	at := textStart(source)
	firstLine, _, _ := bytes.Cut(source[at:], []byte("\n"))
	if string(bytes.TrimSpace(firstLine)) != "aeinput 1" {
		return nil, conflictAt(source, at)
	}
	heading := aegofile.Range{Start: at, End: at + len("aeinput 1")}
	uses := []Use{{Kind: RecordedPlayers, Name: "0", Range: heading, IsImplied: true}}
	for line := range bytes.Lines(source[at:]) {
		start := at
		at += len(line)
		if line[0] == 's' { // nearly every line is a sample
			continue
		}
		if unread := conflictAt(source, start); unread != nil {
			return nil, unread
		}
		fields := fieldsOf(line, start)
		if len(uses)+len(fields) > maxUses {
			return nil, tooManyUses
		}
		if len(fields) < 2 {
			continue
		}
		kind := recordedKinds[string(source[fields[0].Start:fields[0].End])]
		fields = fields[1:]
		if kind != RecordedAction { // it has one value, and a later line replaces it
			uses = slices.DeleteFunc(uses, func(u Use) bool { return u.Kind == kind })
			fields = []aegofile.Range{{Start: fields[0].Start, End: fields[len(fields)-1].End}}
		}
		for _, field := range fields {
			name := string(source[field.Start:field.End])
			_, err := strconv.ParseFloat(name, 64)
			if kind == RecordedGame || kind == RecordedAction || kind != "" && err == nil {
				uses = append(uses, Use{Kind: kind, Name: name, Range: field})
			}
		}
	}
	return uses, nil
}

// fieldsOf returns the places of the words of a line that starts at that offset. It stops past maxUses.
func fieldsOf(line []byte, offset int) []aegofile.Range {
	var fields []aegofile.Range
	at := 0
	for field := range bytes.FieldsSeq(line) {
		start := at + bytes.Index(line[at:], field)
		at = start + len(field)
		fields = append(fields, aegofile.Range{Start: offset + start, End: offset + at})
		if len(fields) > maxUses {
			break
		}
	}
	return fields
}

// BelongsTo reports whether f is a file of that project. Only a recording may be of another game.
func (f *File) BelongsTo(project *schema.Values) bool {
	names := []string{project.Text("name"), project.Text("module"), project.FolderName()}
	namesAnother := func(u Use) bool { return u.Kind == RecordedGame && !slices.Contains(names, u.Name) }
	return f.Format != Recording || !slices.ContainsFunc(f.Uses, namesAnother)
}
