// Package distribution gives the percentiles of any number of frame times.
package distribution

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

// Times holds any number of frame times in bounded memory, by counting
// those that are nearly equal in one bucket.
type Times struct {
	pages [1 << exponentBits]*page // by exponent, made when first needed
}

// A page holds the times of one exponent, by the start of their mantissa.
type page [bucketsPerPage]bucket

type bucket struct {
	count   int64
	sum     float64
	longest float64
}

// Add takes more of them.
func (d *Times) Add(times []float64) {
	for _, x := range times {
		bits := math.Float64bits(x) &^ signBit // -0 counts as 0
		exponent := bits >> mantissaBits
		p := d.pages[exponent]
		if p == nil {
			p = new(page)
			d.pages[exponent] = p
		}
		b := &p[(bits>>(mantissaBits-bucketBits))%bucketsPerPage]
		b.count++
		b.sum += x
		if x > b.longest {
			b.longest = x
		}
	}
}

// A Ranking is the buckets that hold any time, slowest first.
type Ranking []bucket

// Ranking returns the times in order.
func (d *Times) Ranking() Ranking {
	var used Ranking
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

// Percentile returns the longest time in the bucket of the nearest rank, so it is
// always the time of a real frame. total is the number of times.
func (r Ranking) Percentile(total, percent int64) float64 {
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

// MeanOfSlowest returns the mean of the n longest times. Where it needs only a
// part of a bucket, it takes that bucket's mean for each.
func (r Ranking) MeanOfSlowest(n int64) float64 {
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
