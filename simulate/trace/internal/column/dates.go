package column

import (
	"strconv"
	"time"

	"github.com/aego-tools/aego/simulate/trace/internal/number"
)

// This file tells dates that are written as plain numbers from clocks in seconds or their fractions.

// dateConversion returns how a column's dates become seconds, or nil if it holds none.
func (s *Sample) dateConversion(index int) func(number.Decimal) (number.Decimal, bool) {
	all := s.values(index).all
	if len(all) < 2 {
		return nil
	}
	first := all[0]
	risePerRow := (all[len(all)-1] - first) / float64(len(all)-1)
	switch {
	case isDotNetDate(first):
		return fromDotNetTicks
	case first > 36526 && first < 73051 && risePerRow < 2e-5: // the years 2000 to 2099; as seconds, over 50,000 rows in each
		return fromSerialDays
	}
	for _, x := range all {
		if _, ok := fromDateDigits(number.Decimal{Digits: uint64(x)}); !ok {
			return nil
		}
	}
	return fromDateDigits
}

// isDotNetDate reports whether a number is DateTime.Ticks of this century. As nanoseconds since 1970 it would be about 1990.
func isDotNetDate(x float64) bool { return x > 6.3e17 && x < 6.63e17 }

func fromDotNetTicks(d number.Decimal) (number.Decimal, bool) {
	return number.Decimal{Digits: d.Digits, Exp: d.Exp - 7}, true
}

// fromSerialDays reads a spreadsheet's date.
func fromSerialDays(d number.Decimal) (number.Decimal, bool) {
	for d.Digits > 1e15 { // so that the product fits
		d.Digits /= 10
		d.Exp++
	}
	return number.Decimal{Digits: d.Digits * 864, Exp: d.Exp + 2}, true
}

// fromDateDigits reads a date such as 20260131120001.
func fromDateDigits(d number.Decimal) (number.Decimal, bool) {
	moment, err := time.Parse("20060102150405", strconv.FormatUint(d.Digits, 10))
	isOurCentury := err == nil && moment.Year()/100 == 20
	return number.Decimal{Digits: uint64(max(moment.Unix(), 0))}, isOurCentury && d.Exp == 0
}
