package simulate

import (
	"math"
	"slices"
)

// From the top, a float64 is a sign bit, an exponent and a mantissa. Times that
// share the exponent and the first bucketBits of the mantissa are within 1/1024 of
// each other, and a longer time never has lower bits.
const (
	signBit      = 1 << 63
	exponentBits = 11
	mantissaBits = 52
	bucketBits   = 10

	bucketsPerPage = 1 << bucketBits
)

// A distribution holds any number of frame times in bounded memory, by counting
// those that are nearly equal in one bucket.
type distribution struct {
	pages [1 << exponentBits]*page // by exponent, made when first needed
}

// A page holds the times of one exponent, by the start of their mantissa.
type page [bucketsPerPage]bucket

type bucket struct {
	count   int64
	sum     float64
	longest float64
}

func (d *distribution) add(time float64) {
	bits := math.Float64bits(time) &^ signBit // -0 counts as 0
	exponent := bits >> mantissaBits
	if d.pages[exponent] == nil {
		d.pages[exponent] = new(page)
	}
	b := &d.pages[exponent][(bits>>(mantissaBits-bucketBits))%bucketsPerPage]
	b.count++
	b.sum += time
	if time > b.longest {
		b.longest = time
	}
}

// A ranking is the buckets that hold any time, slowest first.
type ranking []bucket

// ranking returns the times in order.
func (d *distribution) ranking() ranking {
	var used ranking
	for _, p := range d.pages {
		if p == nil {
			continue
		}
		for _, b := range p {
			if b.count > 0 {
				used = append(used, b)
			}
		}
	}
	slices.Reverse(used)
	return used
}

// percentile returns the longest time in the bucket of the nearest rank, so it is
// always the time of a real frame. total is the number of times.
func (r ranking) percentile(total, percent int64) float64 {
	rank := (total*percent + 99) / 100 // rounded up
	slower := total - rank
	for _, b := range r {
		if b.count > slower {
			return b.longest
		}
		slower -= b.count
	}
	return 0
}

// meanOfSlowest returns the mean of the n longest times. Where it needs only a
// part of a bucket, it takes that bucket's mean for each.
func (r ranking) meanOfSlowest(n int64) float64 {
	sum := 0.0
	left := n
	for _, b := range r {
		if b.count >= left {
			mean := b.sum / float64(b.count)
			sum += float64(mean * float64(left))
			break
		}
		sum += b.sum
		left -= b.count
	}
	return sum / float64(n)
}

// isInWholeMilliseconds reports whether every time is a whole number of them.
func (r ranking) isInWholeMilliseconds() bool {
	isWhole := func(seconds float64) bool { return math.Abs(float64(seconds*1e3)-math.Round(seconds*1e3)) < 1e-4 }
	return !slices.ContainsFunc(r, func(b bucket) bool { return !isWhole(b.longest) || !isWhole(b.sum/float64(b.count)) })
}
