package trace

import "slices"

func isFRAPSHeader(cells []string) bool {
	return len(cells) >= 2 && fold(cells[0]) == "frame" && fold(cells[1]) == "timems" &&
		!slices.ContainsFunc(cells[2:], func(cell string) bool { return cell != "" })
}

// detectFRAPS also wants the first time to be 0: the header alone could be anyone's.
func detectFRAPS(in *input) bool {
	l, ok := in.findHeader(isFRAPSHeader)
	first := slices.IndexFunc(in.lines, func(line headLine) bool { return line.number > l.header && line.isData() })
	if !ok || first < 0 {
		return false
	}
	cells := append(in.lines[first].cells(l.sep), "")
	q, ok := style{point: '.'}.parse([]byte(cells[1]))
	return ok && q.digits == 0
}

func openFRAPS(in *input) error {
	t, err := in.captureTable(isFRAPSHeader, "Frame and Time (ms)")
	if err != nil {
		return err
	}
	index, err := t.choose("timems")
	if err != nil {
		return err
	}
	if err := t.checkDecimalCommas(index); err != nil {
		return err
	}
	c := t.newColumn(index, milliseconds)
	c.cumulative = true
	t.stream(c, nil)
	return nil
}
