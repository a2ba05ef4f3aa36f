// Package schema describes every setting once, as data: its type, default,
// limits, unit and meaning, and what the engine does with a mistake in it.
// Validation, defaults, completion and the reference pages all derive from here.
//
// [Resolve] reads a tree as the engine would and fills in the defaults.
// [Values.Set] reads one KEY=VALUE by the same rules. The sections and settings
// that this package returns are shared, and must not be changed.
package schema
