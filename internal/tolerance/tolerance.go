// Package tolerance keeps floating-point rounding from deciding a comparison.
package tolerance

// Slack is more than rounding adds to a long sum of frame times, and less than any clock measures.
// A value that misses a limit or a whole number by no more than this counts as meeting it.
const Slack = 1e-9

// IsOver reports whether a value is above a limit by more than Slack. A nil limit is no limit.
func IsOver(value float64, limit *float64) bool { return limit != nil && value > *limit+Slack }

// IsUnder reports whether a value is below a limit by more than Slack, as a share of the limit.
// A nil limit is no limit.
func IsUnder(value float64, limit *float64) bool { return limit != nil && value < *limit*(1-Slack) }
