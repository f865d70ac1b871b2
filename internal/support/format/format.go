// Package format gives the API server's verdict on each string format that it
// checks. The formats that APIs commonly use need only the standard library
// and allocate nothing on ordinary valid values; the rare ones ask strfmt.
package format

import (
	"strings"

	"k8s.io/kube-openapi/pkg/validation/strfmt"
)

// FuncName returns the name of the function in this package that checks a
// schema's format, or false if the server accepts any string for it.
func FuncName(schemaFormat string) (name string, ok bool) {
	name, ok = funcNames[strings.ReplaceAll(schemaFormat, "-", "")]
	return name, ok
}

// The server ignores dashes in the name of a format.
var funcNames = map[string]string{
	"bsonobjectid": "IsBSONObjectID",
	"byte":         "IsBase64",
	"cidr":         "IsCIDR",
	"creditcard":   "IsCreditCard",
	"date":         "IsDate",
	"datetime":     "IsDateTime",
	"duration":     "IsDuration",
	"email":        "IsEmail",
	"hexcolor":     "IsHexColor",
	"hostname":     "IsHostname",
	"ipv4":         "IsIPv4",
	"ipv6":         "IsIPv6",
	"isbn":         "IsISBN",
	"isbn10":       "IsISBN10",
	"isbn13":       "IsISBN13",
	"k8slongname":  "IsLongName",
	"k8sshortname": "IsShortName",
	"mac":          "IsMAC",
	"rgbcolor":     "IsRGBColor",
	"ssn":          "IsSSN",
	"uri":          "IsURI",
	"uuid":         "IsUUID",
	"uuid3":        "IsUUID3",
	"uuid4":        "IsUUID4",
	"uuid5":        "IsUUID5",
}

// IsCreditCard checks the format creditcard.
func IsCreditCard(s string) bool { return strfmt.Default.Validates("creditcard", s) }

// IsISBN checks the format isbn.
func IsISBN(s string) bool { return strfmt.Default.Validates("isbn", s) }

// IsISBN10 checks the format isbn10.
func IsISBN10(s string) bool { return strfmt.Default.Validates("isbn10", s) }

// IsISBN13 checks the format isbn13.
func IsISBN13(s string) bool { return strfmt.Default.Validates("isbn13", s) }

// IsRGBColor checks the format rgbcolor.
func IsRGBColor(s string) bool { return strfmt.Default.Validates("rgbcolor", s) }

// IsSSN checks the format ssn.
func IsSSN(s string) bool { return strfmt.Default.Validates("ssn", s) }
