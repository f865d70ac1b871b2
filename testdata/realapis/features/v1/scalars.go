package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// Scalar has the checks of strings, numbers and booleans. It has no rules.
// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Cluster
type Scalar struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Strings *Strings `json:"strings,omitempty"`
	Numbers *Numbers `json:"numbers,omitempty"`
	Formats *Formats `json:"formats,omitempty"`
}

// Strings have bounds, patterns and enums.
type Strings struct {
	// +kubebuilder:validation:MinLength=2
	// +kubebuilder:validation:MaxLength=5
	Bounded string `json:"bounded,omitempty"`
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:Pattern=`^[a-z]*$`
	Pointer *string `json:"pointer,omitempty"`
	// +optional
	// +kubebuilder:validation:MaxLength=3
	Always string `json:"always"`
	// +kubebuilder:validation:Pattern=`a.c|\bweb\b`
	Unanchored string `json:"unanchored,omitempty"`
	// +kubebuilder:validation:Pattern=`^\p{L}{1,3}$`
	Letters string `json:"letters,omitempty"`
	// +kubebuilder:validation:Pattern=`(?i)^(k|s)+$`
	Folded string `json:"folded,omitempty"`
	// +kubebuilder:validation:Pattern=`^[ab]*a[ab]{12}$`
	Huge string `json:"huge,omitempty"`
	// +kubebuilder:validation:Pattern=`^["'\\]*/%d$`
	Quoted string `json:"quoted,omitempty"`
	// +kubebuilder:validation:Enum="";a;"é";"say \"b\""
	Choice *string `json:"choice,omitempty"`
	Color  Color   `json:"color,omitempty"`
	// +kubebuilder:validation:MaxLength=4
	// +kubebuilder:validation:MinLength=3
	// +kubebuilder:validation:Pattern=`^a`
	Narrowed Word `json:"narrowed,omitempty"`
	// +expand:env
	// +kubebuilder:validation:Pattern=`^[a-z]+$`
	// +kubebuilder:validation:MinLength=2
	// +kubebuilder:validation:MaxLength=12
	Template string `json:"template,omitempty"`
	// +expand:env
	ColorTemplate Color `json:"colorTemplate,omitempty"`
	// +kubebuilder:validation:Enum=true
	Yes *bool `json:"yes,omitempty"`
}

// Color is an enum.
// +kubebuilder:validation:Enum=red;green
type Color string

// Word has checks that a field's own turn into an allOf.
// +kubebuilder:validation:MinLength=2
// +kubebuilder:validation:MaxLength=6
// +kubebuilder:validation:Pattern=`^[a-z]+$`
type Word string

// Numbers have each size and each bound.
type Numbers struct {
	// +kubebuilder:validation:Minimum=-3
	// +kubebuilder:validation:Maximum=7
	Int int `json:"int,omitempty"`
	// +kubebuilder:validation:Minimum=1
	Int8 int8 `json:"int8,omitempty"`
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:ExclusiveMinimum=true
	// +kubebuilder:validation:Maximum=10
	// +kubebuilder:validation:ExclusiveMaximum=true
	Int32 *int32 `json:"int32,omitempty"`
	// +kubebuilder:validation:MultipleOf=3
	// +kubebuilder:validation:Maximum=9007199254740992
	Int64 int64 `json:"int64,omitempty"`
	// +kubebuilder:validation:Maximum=65534
	Uint16 uint16 `json:"uint16,omitempty"`
	Uint32 uint32 `json:"uint32,omitempty"`
	// +kubebuilder:validation:Minimum=1
	Uint64 uint64 `json:"uint64,omitempty"`
	// +kubebuilder:validation:Format=int32
	Narrow int64 `json:"narrow,omitempty"`
	// +kubebuilder:validation:Enum=0;2;4
	Listed *int32 `json:"listed,omitempty"`
	// +kubebuilder:validation:Minimum=10
	// +kubebuilder:validation:Maximum=200
	Percent Percent `json:"percent,omitempty"`
	// +kubebuilder:validation:Minimum=0.1
	// +kubebuilder:validation:Maximum=2.5
	Float32 float32 `json:"float32,omitempty"`
	// +kubebuilder:validation:Minimum=-1.5
	// +kubebuilder:validation:ExclusiveMinimum=true
	// +kubebuilder:validation:MultipleOf=0.25
	Float64 *float64 `json:"float64,omitempty"`
	// +kubebuilder:validation:MultipleOf=0.1
	Tenths float64 `json:"tenths,omitempty"`
	// +kubebuilder:validation:Format=float
	Single float64 `json:"single,omitempty"`
	// +k8s:minimum=2
	// +k8s:maximum=4
	Legacy int32 `json:"legacy,omitempty"`
}

// Percent has bounds that a field's own turn into an allOf.
// +kubebuilder:validation:Minimum=0
// +kubebuilder:validation:Maximum=100
type Percent int32

// Formats has each format that the server checks, and two that it does not.
type Formats struct {
	// +kubebuilder:validation:Format=bsonobjectid
	ObjectID string `json:"objectID,omitempty"`
	// +kubebuilder:validation:Format=byte
	Byte *string `json:"byte,omitempty"`
	// +kubebuilder:validation:Format=cidr
	CIDR string `json:"cidr,omitempty"`
	// +kubebuilder:validation:Format=creditcard
	CreditCard string `json:"creditCard,omitempty"`
	// +kubebuilder:validation:Format=date
	Date string `json:"date,omitempty"`
	// +kubebuilder:validation:Format=date-time
	DateTime string `json:"dateTime,omitempty"`
	// +kubebuilder:validation:Format=datetime
	Datetime string `json:"datetime,omitempty"`
	// +kubebuilder:validation:Format=duration
	Duration string `json:"duration,omitempty"`
	// +kubebuilder:validation:Format=email
	// +kubebuilder:validation:MaxLength=13
	Email string `json:"email,omitempty"`
	// +kubebuilder:validation:Format=hexcolor
	HexColor string `json:"hexColor,omitempty"`
	// +kubebuilder:validation:Format=hostname
	Hostname string `json:"hostname,omitempty"`
	// +kubebuilder:validation:Format=ipv4
	IPv4 string `json:"ipv4,omitempty"`
	// +kubebuilder:validation:Format=ipv6
	IPv6 string `json:"ipv6,omitempty"`
	// +kubebuilder:validation:Format=isbn
	ISBN string `json:"isbn,omitempty"`
	// +kubebuilder:validation:Format=isbn10
	ISBN10 string `json:"isbn10,omitempty"`
	// +kubebuilder:validation:Format=isbn13
	ISBN13 string `json:"isbn13,omitempty"`
	// +kubebuilder:validation:Format=k8s-long-name
	LongName string `json:"longName,omitempty"`
	// +kubebuilder:validation:Format=k8s-short-name
	ShortName string `json:"shortName,omitempty"`
	// +kubebuilder:validation:Format=mac
	MAC string `json:"mac,omitempty"`
	// +kubebuilder:validation:Format=rgbcolor
	RGBColor string `json:"rgbColor,omitempty"`
	// +kubebuilder:validation:Format=ssn
	SSN string `json:"ssn,omitempty"`
	// +kubebuilder:validation:Format=uri
	URI string `json:"uri,omitempty"`
	// +kubebuilder:validation:Format=uuid
	UUID string `json:"uuid,omitempty"`
	// +kubebuilder:validation:Format=uuid3
	UUID3 string `json:"uuid3,omitempty"`
	// +kubebuilder:validation:Format=uuid4
	UUID4 string `json:"uuid4,omitempty"`
	// +kubebuilder:validation:Format=uuid5
	UUID5 string `json:"uuid5,omitempty"`
	// +kubebuilder:validation:Format=password
	Password string `json:"password,omitempty"`
	// +kubebuilder:validation:Format=colour
	Unknown string `json:"unknown,omitempty"`
}
