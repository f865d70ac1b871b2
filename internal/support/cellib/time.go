package cellib

import (
	"strconv"
	"strings"
	"sync"
	"time"
)

// loadedZones spares each call a read of the zone database. Only real zones enter it.
var loadedZones sync.Map

// InZone reads a part of t in a zone given by its IANA name or as an offset such as "-08:00".
func InZone(part func(time.Time) int64, t time.Time, zone string) (int64, error) {
	local, err := localTime(t, zone)
	return part(local), err
}

func localTime(t time.Time, zone string) (time.Time, error) {
	hoursText, minutesText, isOffset := strings.Cut(zone, ":")
	if !isOffset {
		return inNamedZone(t, zone)
	}
	hours, err := strconv.Atoi(hoursText)
	if err != nil {
		return t, err
	}
	minutes, err := strconv.Atoi(minutesText)
	if err != nil {
		return t, err
	}
	if zone[0] == '-' {
		minutes = -minutes
	}
	offset := time.Duration(hours*60+minutes) * time.Minute
	// Only the clock and the calendar are read from the result, so no Location is needed.
	return t.UTC().Add(time.Duration(offset.Seconds()) * time.Second), nil
}

func inNamedZone(t time.Time, name string) (time.Time, error) {
	if location, ok := loadedZones.Load(name); ok {
		return t.In(location.(*time.Location)), nil
	}
	location, err := time.LoadLocation(name)
	if err != nil {
		return t, err
	}
	// A zone has endless spellings as a file path, which must not fill the cache.
	if !strings.Contains(name, "//") && !strings.Contains(name, ".") {
		loadedZones.Store(strings.Clone(name), location)
	}
	return t.In(location), nil
}

// FullYear is getFullYear().
func FullYear(t time.Time) int64 { return int64(t.Year()) }

// MonthOfYear is getMonth(), from 0.
func MonthOfYear(t time.Time) int64 { return int64(t.Month() - time.January) }

// DayOfYear is getDayOfYear(), from 0.
func DayOfYear(t time.Time) int64 { return int64(t.YearDay() - 1) }

// DayOfMonth is getDayOfMonth(), from 0.
func DayOfMonth(t time.Time) int64 { return int64(t.Day() - 1) }

// DateInMonth is getDate(), from 1.
func DateInMonth(t time.Time) int64 { return int64(t.Day()) }

// DayOfWeek is getDayOfWeek(), from 0 for Sunday.
func DayOfWeek(t time.Time) int64 { return int64(t.Weekday()) }

// HourOfDay is getHours().
func HourOfDay(t time.Time) int64 { return int64(t.Hour()) }

// MinuteOfHour is getMinutes().
func MinuteOfHour(t time.Time) int64 { return int64(t.Minute()) }

// SecondOfMinute is getSeconds().
func SecondOfMinute(t time.Time) int64 { return int64(t.Second()) }

// MillisecondOfSecond is getMilliseconds().
func MillisecondOfSecond(t time.Time) int64 { return int64(t.Nanosecond() / 1e6) }
