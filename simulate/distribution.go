package simulate

import (
	"math"
	"slices"
)

// A distribution holds any number of frame times in bounded memory. A time's
// exponent and first ten bits of mantissa pick its bucket, so the times in one
// bucket are within 1/1024 of each other.
type distribution struct {
	pages [1 << 11]*[1 << bucketBits]bucket // by exponent, made when first needed
}

const bucketBits = 10

type bucket struct {
	count   int64
	sum     float64
	longest float64
}

func (d *distribution) add(times []float64) {
	for _, x := range times {
		bits := math.Float64bits(x) &^ (1 << 63)
		page := d.pages[bits>>52]
		if page == nil {
			page = new([1 << bucketBits]bucket)
			d.pages[bits>>52] = page
		}
		b := &page[bits>>(52-bucketBits)&(1<<bucketBits-1)]
		b.count++
		b.sum += x
		if x > b.longest {
			b.longest = x
		}
	}
}

func (d *distribution) slowestFirst() []bucket {
	var used []bucket
	for _, page := range d.pages {
		for i := 0; page != nil && i < len(page); i++ {
			if page[i].count > 0 {
				used = append(used, page[i])
			}
		}
	}
	slices.Reverse(used)
	return used
}

// percentile returns a real frame's time from the bucket of the nearest rank.
func percentile(slowest []bucket, total, percent int64) float64 {
	above := total - (total*percent+99)/100
	for _, b := range slowest {
		if above -= b.count; above < 0 {
			return b.longest
		}
	}
	return 0
}

func meanOfFirst(buckets []bucket, n int64) float64 {
	sum, left := 0.0, n
	for _, b := range buckets {
		if b.count >= left {
			return (sum + float64(b.sum/float64(b.count)*float64(left))) / float64(n)
		}
		sum, left = sum+b.sum, left-b.count
	}
	return sum / float64(n)
}
