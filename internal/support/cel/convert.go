package cel

import (
	"errors"
	"math"
	"strconv"
	"time"
	"unicode/utf8"
)

// DoubleToInt is int() of a double.
func DoubleToInt(d float64) (int64, error) {
	if d > -(1<<63) && d < 1<<63 {
		return int64(d), nil
	}
	return 0, errIntOverflow
}

// UintToInt is int() of a uint.
func UintToInt(u uint64) (int64, error) {
	if u > math.MaxInt64 {
		return 0, errIntOverflow
	}
	return int64(u), nil
}

// DoubleToUint is uint() of a double.
func DoubleToUint(d float64) (uint64, error) {
	if d >= 0 && d < 1<<64 {
		return uint64(d), nil
	}
	return 0, errUintOverflow
}

// IntToUint is uint() of an int.
func IntToUint(i int64) (uint64, error) {
	if i < 0 {
		return 0, errUintOverflow
	}
	return uint64(i), nil
}

// IntToTimestamp is timestamp() of seconds since 1970.
func IntToTimestamp(second int64) (time.Time, error) {
	if second < firstSecond || second > lastSecond {
		return time.Time{}, errTimestampOverflow
	}
	return time.Unix(second, 0).UTC(), nil
}

// StringToInt is int() of a string.
func StringToInt(s string) (int64, error) {
	i, err := strconv.ParseInt(s, 10, 64)
	return i, notConvertible("int", err)
}

// StringToUint is uint() of a string.
func StringToUint(s string) (uint64, error) {
	u, err := strconv.ParseUint(s, 10, 64)
	return u, notConvertible("uint", err)
}

// StringToDouble is double() of a string.
func StringToDouble(s string) (float64, error) {
	d, err := strconv.ParseFloat(s, 64)
	return d, notConvertible("double", err)
}

// StringToBool is bool() of a string.
func StringToBool(s string) (bool, error) {
	b, err := strconv.ParseBool(s)
	return b, notConvertible("bool", err)
}

// StringToDuration is duration() of a string.
func StringToDuration(s string) (time.Duration, error) {
	d, err := time.ParseDuration(s)
	return d, notConvertible("google.protobuf.Duration", err)
}

// StringToTimestamp is timestamp() of a string.
func StringToTimestamp(s string) (time.Time, error) {
	t, err := time.Parse(time.RFC3339, s)
	if err != nil {
		return t, notConvertible("google.protobuf.Timestamp", err)
	}
	return inTimestampRange(t)
}

func notConvertible(to string, err error) error {
	if err == nil {
		return nil
	}
	return errors.New("type conversion error from 'string' to '" + to + "'")
}

// BytesToString is string() of bytes.
func BytesToString(b []byte) (string, error) {
	if !utf8.Valid(b) {
		return "", errors.New("invalid UTF-8 in bytes, cannot convert to string")
	}
	return string(b), nil
}

// DurationToString is string() of a duration.
func DurationToString(d time.Duration) string {
	return strconv.FormatFloat(d.Seconds(), 'f', -1, 64) + "s"
}
