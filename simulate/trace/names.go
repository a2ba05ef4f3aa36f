package trace

import (
	"slices"
	"strings"
	"unicode"
)

// frameColumns are the names of a plain file's frame times, best first.
var frameColumns = []string{
	"walldt", "unscaleddeltatime",
	"dt", "delta", "deltatime", "framedelta", "frametime", "real", "wall", "duration", "frameduration", bareUnit,
	"fps",
	"unscaledtime", "time", "timestamp", "elapsed", "elapsedtime",
}

// bareUnit stands for a name that is only a unit, such as `ms`.
const bareUnit = "(unit)"

func isClockName(base string) bool {
	return slices.Index(frameColumns, base) > slices.Index(frameColumns, "fps")
}

// fold makes a name comparable: lower case, with letters and digits only.
func fold(name string) string { return strings.Join(words(name), "") }

// words splits a name at punctuation and where camelCase changes word.
func words(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			r = ' '
		} else if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.Fields(spaced.String())
}

// parseName splits a column's name into what it holds and the unit that it states.
func parseName(name string) (base string, u unit) {
	list := words(name)
	if len(list) == 0 {
		return "", noUnit
	}
	if u = unitNamed([]byte(list[len(list)-1])); u != noUnit {
		list = slices.DeleteFunc(list[:len(list)-1], func(w string) bool { return w == "in" })
	} else if u = unitNamed([]byte(list[0])); u != noUnit && u != perSecond {
		list = list[1:]
	} else {
		u = noUnit
	}
	base = strings.Join(list, "")
	switch {
	case base == "" && u == perSecond:
		return "fps", u
	case base == "":
		return bareUnit, u
	case base == "walldt" && u == noUnit:
		return base, seconds
	}
	return knownBase(base, u)
}

// knownBase sees through `Time.deltaTime`, `FRAMETIMEMS` and plurals. The final
// s of `frametimes` is no unit.
func knownBase(base string, u unit) (string, unit) {
	for _, known := range frameColumns {
		rest, ok := strings.CutPrefix(base, known)
		switch suffix := unitNamed([]byte(rest)); {
		case base == "time"+known, ok && (rest == "" || rest == "s"):
			return known, u
		case ok && u == noUnit && suffix != noUnit:
			return known, suffix
		}
	}
	return base, u
}

// rank orders names by how surely they hold frame times. It is -1 for others.
func rank(name string) int {
	base, _ := parseName(name)
	return slices.Index(frameColumns, base)
}

// indexOf returns the column of the first of the folded names that is there, or -1.
func indexOf(columns []string, names ...string) int {
	for _, name := range names {
		if i := slices.IndexFunc(columns, func(column string) bool { return fold(column) == name }); i >= 0 {
			return i
		}
	}
	return -1
}
