package celgo

import (
	"github.com/google/cel-go/common/overloads"
	"github.com/google/cel-go/common/types"
	apiservercel "k8s.io/apiserver/pkg/cel"

	"github.com/crdwright/crdwright/internal/gofile"
	"github.com/crdwright/crdwright/internal/support/cellib"
)

// A constantParser moves the parsing of a well-formed constant to a package-level variable.
type constantParser struct {
	typ     *types.Type
	accepts func(string) bool
	// name and parse declare the variable, and read uses it.
	name, parse, read string
}

var (
	ipConstant       = constantParser{apiservercel.IPType, cellib.IsIPAddress, "address", "@netip.MustParseAddr(%s)", "%s"}
	cidrConstant     = constantParser{apiservercel.CIDRType, cellib.IsCIDRBlock, "network", "@netip.MustParsePrefix(%s)", "%s"}
	quantityConstant = constantParser{apiservercel.QuantityType, cellib.IsQuantity, "amount", "@resource.MustParse(%s)", "@cellib.QuantityOf(%s)"}
	semverConstant   = constantParser{apiservercel.SemverType, isStrictSemver, "version", "@cellib.MustParseSemver(%s)", "%s"}
)

func isStrictSemver(s string) bool { return cellib.IsSemver(s, false) }

func (p constantParser) hoist(c call) (value, bool) {
	text, ok := constantString(c, 0)
	if !ok || !p.accepts(text) {
		return value{}, false
	}
	return c.result(p.typ, p.read, c.declare(p.name, p.parse, gofile.Quote(text))), true
}

func timeOverloads() map[string]overload {
	table := map[string]overload{
		overloads.DurationToHours:        {code: "int64((%s).Hours())"},
		overloads.DurationToMinutes:      {code: "int64((%s).Minutes())"},
		overloads.DurationToSeconds:      {code: "int64((%s).Seconds())"},
		overloads.DurationToMilliseconds: {code: "(%s).Milliseconds()"},
	}
	for _, accessor := range []struct{ utc, zoned, part string }{
		{overloads.TimestampToYear, overloads.TimestampToYearWithTz, "FullYear"},
		{overloads.TimestampToMonth, overloads.TimestampToMonthWithTz, "MonthOfYear"},
		{overloads.TimestampToDayOfYear, overloads.TimestampToDayOfYearWithTz, "DayOfYear"},
		{overloads.TimestampToDayOfMonthZeroBased, overloads.TimestampToDayOfMonthZeroBasedWithTz, "DayOfMonth"},
		{overloads.TimestampToDayOfMonthOneBased, overloads.TimestampToDayOfMonthOneBasedWithTz, "DateInMonth"},
		{overloads.TimestampToDayOfWeek, overloads.TimestampToDayOfWeekWithTz, "DayOfWeek"},
		{overloads.TimestampToHours, overloads.TimestampToHoursWithTz, "HourOfDay"},
		{overloads.TimestampToMinutes, overloads.TimestampToMinutesWithTz, "MinuteOfHour"},
		{overloads.TimestampToSeconds, overloads.TimestampToSecondsWithTz, "SecondOfMinute"},
		{overloads.TimestampToMilliseconds, overloads.TimestampToMillisecondsWithTz, "MillisecondOfSecond"},
	} {
		part := "@cellib." + accessor.part
		table[accessor.utc] = overload{code: part + "((%s).UTC())"}
		table[accessor.zoned] = overload{code: "@cellib.InZone(" + part + ", %s, %s)", fallible: true}
	}
	return table
}

var urlOverloads = map[string]overload{
	"string_to_url":        {code: "@cellib.ParseURL(%s)", fallible: true},
	"is_url_string":        {code: "@cellib.IsURL(%s)"},
	"url_get_scheme":       {code: "(%s).Scheme"},
	"url_get_host":         {code: "(%s).Host"},
	"url_get_hostname":     {code: "(%s).Hostname()"},
	"url_get_port":         {code: "(%s).Port()"},
	"url_get_escaped_path": {code: "(%s).EscapedPath"},
	"url_get_query":        {code: "(%s).Query()"},
}

var networkOverloads = map[string]overload{
	"string_to_ip":               {code: "@cellib.ParseIP(%s)", fallible: true, special: ipConstant.hoist},
	"is_ip":                      {code: "@cellib.IsIPAddress(%s)"},
	"ip_is_canonical":            {code: "@cellib.IsCanonicalIP(%s)", fallible: true},
	"ip_family":                  {code: "@cellib.IPFamily(%s)"},
	"ip_is_unspecified":          {code: "(%s).IsUnspecified()"},
	"ip_is_loopback":             {code: "(%s).IsLoopback()"},
	"ip_is_link_local_multicast": {code: "(%s).IsLinkLocalMulticast()"},
	"ip_is_link_local_unicast":   {code: "(%s).IsLinkLocalUnicast()"},
	"ip_is_global_unicast":       {code: "(%s).IsGlobalUnicast()"},
	"ip_to_string":               {code: "(%s).String()"},

	"string_to_cidr":            {code: "@cellib.ParseCIDR(%s)", fallible: true, special: cidrConstant.hoist},
	"is_cidr":                   {code: "@cellib.IsCIDRBlock(%s)"},
	"cidr_contains_ip_ip":       {code: "(%s).Contains(%s)"},
	"cidr_contains_ip_string":   {code: "@cellib.ContainsIPString(%s, %s)", fallible: true},
	"cidr_contains_cidr":        {code: "@cellib.ContainsCIDR(%s, %s)"},
	"cidr_contains_cidr_string": {code: "@cellib.ContainsCIDRString(%s, %s)", fallible: true},
	"cidr_ip":                   {code: "(%s).Addr()"},
	"cidr_prefix_length":        {code: "int64((%s).Bits())"},
	"cidr_masked":               {code: "(%s).Masked()"},
	"cidr_to_string":            {code: "(%s).String()"},
}

var quantityOverloads = map[string]overload{
	"string_to_quantity":       {code: "@cellib.ParseQuantity(%s)", fallible: true, special: quantityConstant.hoist},
	"is_quantity_string":       {code: "@cellib.IsQuantity(%s)"},
	"quantity_sign":            {code: "(%s).Sign()"},
	"quantity_is_greater_than": {code: "(%s).Compare(%s) > 0"},
	"quantity_is_less_than":    {code: "(%s).Compare(%s) < 0"},
	"quantity_compare_to":      {code: "(%s).Compare(%s)"},
	"quantity_get_float":       {code: "(%s).Float()"},
	"quantity_get_int":         {code: "(%s).Integer()", fallible: true},
	"quantity_is_integer":      {code: "(%s).IsInteger()"},
	"quantity_add":             {code: "(%s).Add(%s)"},
	"quantity_add_int":         {code: "(%s).Add(@cellib.IntQuantity(%s))"},
	"quantity_sub":             {code: "(%s).Sub(%s)"},
	"quantity_sub_int":         {code: "(%s).Sub(@cellib.IntQuantity(%s))"},
}

var semverOverloads = map[string]overload{
	"string_to_semver":       {code: "@cellib.ParseSemver(%s, false)", fallible: true, special: semverConstant.hoist},
	"string_bool_to_semver":  {code: "@cellib.ParseSemver(%s, %s)", fallible: true},
	"is_semver_string":       {code: "@cellib.IsSemver(%s, false)"},
	"is_semver_string_bool":  {code: "@cellib.IsSemver(%s, %s)"},
	"semver_is_greater_than": {code: "(%s).Compare(%s) > 0"},
	"semver_is_less_than":    {code: "(%s).Compare(%s) < 0"},
	"semver_compare_to":      {code: "(%s).Compare(%s)"},
	"semver_major":           {code: "int64((%s).Major)"},
	"semver_minor":           {code: "int64((%s).Minor)"},
	"semver_patch":           {code: "int64((%s).Patch)"},
}

var formatOverloads = map[string]overload{
	"format-named":    {code: "@cellib.FormatNamed(%s)", special: formatNamedByConstant},
	"format-validate": {code: "(%s).Validate(%s)"},
}

// formatNamedByConstant spares the generated file the code of all the other formats.
func formatNamedByConstant(c call) (value, bool) {
	name, _ := constantString(c, 0)
	named, ok := namedFormatOverloads["format."+name]
	if !ok {
		return value{}, false
	}
	return optionalOf(always, func() value { return c.result(apiservercel.FormatType, named.code) }), true
}

var namedFormatOverloads = map[string]overload{
	"format.dns1123Label":           {code: "@cellib.DNS1123LabelFormat"},
	"format.dns1123Subdomain":       {code: "@cellib.DNS1123SubdomainFormat"},
	"format.dns1035Label":           {code: "@cellib.DNS1035LabelFormat"},
	"format.dns1123LabelPrefix":     {code: "@cellib.DNS1123LabelPrefixFormat"},
	"format.dns1123SubdomainPrefix": {code: "@cellib.DNS1123SubdomainPrefixFormat"},
	"format.dns1035LabelPrefix":     {code: "@cellib.DNS1035LabelPrefixFormat"},
	"format.qualifiedName":          {code: "@cellib.QualifiedNameFormat"},
	"format.labelValue":             {code: "@cellib.LabelValueFormat"},
	"format.uri":                    {code: "@cellib.URIFormat"},
	"format.uuid":                   {code: "@cellib.UUIDFormat"},
	"format.byte":                   {code: "@cellib.ByteFormat"},
	"format.date":                   {code: "@cellib.DateFormat"},
	"format.datetime":               {code: "@cellib.DateTimeFormat"},
}
