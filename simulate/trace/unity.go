package trace

import "strings"

// The frame table that Unity's Profile Analyzer exports.

func isUnityHeader(cells []string) bool {
	return len(cells) > 1 && strings.TrimPrefix(fold(cells[0]), "left") == "frameoffset"
}

func detectUnity(in *input) bool {
	_, ok := in.findHeader(isUnityHeader)
	return ok
}

func openUnity(in *input) error {
	t, err := in.captureTable(isUnityHeader, "Frame Offset first")
	if err != nil {
		return err
	}
	index, err := t.choose("frametimems") // a comparison has only Left and Right ones, and so asks
	if err != nil {
		return err
	}
	if err := t.checkDecimalCommas(index); err != nil {
		return err
	}
	t.stream(t.newColumn(index, milliseconds), nil)
	return nil
}
