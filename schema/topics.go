package schema

// A Topic is a section, or a setting in it, under the key that documents it.
type Topic struct {
	Key     string // such as "engine", "engine.fixedHz", "scenario.events" or "unity.clampFirst"
	Section *Section
	Setting *Setting // nil for the section itself
}

// Topics lists the sections of a project, of a scenario and of the other clock
// models, each followed by its settings.
func Topics() []Topic {
	roots := []*Section{project, scenario}
	for _, name := range modelNames()[1:] {
		roots = append(roots, models[name])
	}
	var topics []Topic
	for _, root := range roots {
		prefix := root.Name
		if root == project {
			prefix = ""
		}
		for _, section := range root.All() {
			key := root.Name
			if section != root {
				key = joinKey(prefix, section.Key())
			}
			topics = append(topics, Topic{Key: key, Section: section})
			for _, s := range section.own() {
				topics = append(topics, Topic{joinKey(prefix, s.Key()), section, s})
			}
		}
	}
	return topics
}
