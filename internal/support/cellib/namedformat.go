package cellib

import (
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/crdwright/crdwright/internal/support/cel"
	"github.com/crdwright/crdwright/internal/support/format"
	"github.com/crdwright/crdwright/internal/support/objectmeta"
)

// NamedFormat is a kind of string that rules can check for. Each is a variable
// of its own, so that generated code carries only those that it names.
type NamedFormat struct {
	// accepts is a quick test that is never wrong when it says yes.
	accepts func(string) bool
	// faults, if set, explains a refusal, and otherwise message does.
	faults  func(string) []string
	message string
}

// DNS1123LabelFormat is format.dns1123Label().
var DNS1123LabelFormat = &NamedFormat{accepts: format.IsShortName, faults: validation.IsDNS1123Label}

// DNS1123SubdomainFormat is format.dns1123Subdomain().
var DNS1123SubdomainFormat = &NamedFormat{accepts: format.IsLongName, faults: validation.IsDNS1123Subdomain}

// DNS1035LabelFormat is format.dns1035Label().
var DNS1035LabelFormat = &NamedFormat{accepts: isDNS1035Label, faults: validation.IsDNS1035Label}

// DNS1123LabelPrefixFormat is format.dns1123LabelPrefix().
var DNS1123LabelPrefixFormat = &NamedFormat{accepts: format.IsShortName, faults: func(s string) []string {
	return apivalidation.NameIsDNSLabel(s, true)
}}

// DNS1123SubdomainPrefixFormat is format.dns1123SubdomainPrefix().
var DNS1123SubdomainPrefixFormat = &NamedFormat{accepts: format.IsLongName, faults: func(s string) []string {
	return apivalidation.NameIsDNSSubdomain(s, true)
}}

// DNS1035LabelPrefixFormat is format.dns1035LabelPrefix().
var DNS1035LabelPrefixFormat = &NamedFormat{accepts: isDNS1035Label, faults: func(s string) []string {
	return apivalidation.NameIsDNS1035Label(s, true)
}}

// QualifiedNameFormat is format.qualifiedName().
var QualifiedNameFormat = &NamedFormat{accepts: objectmeta.IsLabelKey, faults: validation.IsQualifiedName}

// LabelValueFormat is format.labelValue().
var LabelValueFormat = &NamedFormat{accepts: objectmeta.IsLabelText, faults: validation.IsValidLabelValue}

// URIFormat is format.uri().
var URIFormat = &NamedFormat{accepts: IsURL, faults: func(s string) []string {
	return []string{requestURIError(s).Error()}
}}

// UUIDFormat is format.uuid().
var UUIDFormat = &NamedFormat{accepts: format.IsUUID, message: "does not match the UUID format"}

// ByteFormat is format.byte().
var ByteFormat = &NamedFormat{accepts: format.IsBase64, message: "invalid base64"}

// DateFormat is format.date().
var DateFormat = &NamedFormat{accepts: format.IsDate, message: "invalid date"}

// DateTimeFormat is format.datetime().
var DateTimeFormat = &NamedFormat{accepts: format.IsDateTime, message: "invalid datetime"}

func isDNS1035Label(s string) bool {
	return format.IsShortName(s) && s[0] >= 'a'
}

var formatsByName = map[string]*NamedFormat{
	"dns1123Label":           DNS1123LabelFormat,
	"dns1123Subdomain":       DNS1123SubdomainFormat,
	"dns1035Label":           DNS1035LabelFormat,
	"dns1123LabelPrefix":     DNS1123LabelPrefixFormat,
	"dns1123SubdomainPrefix": DNS1123SubdomainPrefixFormat,
	"dns1035LabelPrefix":     DNS1035LabelPrefixFormat,
	"qualifiedName":          QualifiedNameFormat,
	"labelValue":             LabelValueFormat,
	"uri":                    URIFormat,
	"uuid":                   UUIDFormat,
	"byte":                   ByteFormat,
	"date":                   DateFormat,
	"datetime":               DateTimeFormat,
}

// FormatNamed is format.named().
func FormatNamed(name string) cel.Value {
	if named, ok := formatsByName[name]; ok {
		return cel.Optional{Value: named, Present: true}
	}
	return cel.Optional{}
}

// Validate returns the optional list of what is wrong with s.
func (f *NamedFormat) Validate(s string) cel.Value {
	if f.accepts(s) {
		return cel.Optional{}
	}
	faults := []string{f.message}
	if f.faults != nil {
		faults = f.faults(s)
	}
	if len(faults) == 0 {
		return cel.Optional{}
	}
	return cel.Optional{Value: cel.ListOf(faults), Present: true}
}

// EqualValue reports whether other is the same format.
func (f *NamedFormat) EqualValue(other cel.Value) (bool, error) {
	right, err := operandAs[*NamedFormat](other)
	return f == right, err
}

// TypeName returns the name of the type in CEL.
func (*NamedFormat) TypeName() string { return "kubernetes.NamedFormat" }
