package cel

import (
	"fmt"
	"testing"
	"time"

	"k8s.io/kube-openapi/pkg/validation/strfmt"
)

func TestParseDateTimeFieldAgreesWithStrfmt(t *testing.T) {
	texts := []string{"", "2024-02-29", "soon"}
	for _, start := range []string{"2024-02-29T23:30:15", "2024-02-30T23:30:15", "2024-02-29t23:30:15", "2024-02-29T3:30:15", "2024-02-29T23:30:60"} {
		for _, fraction := range []string{"", ".", ".1", ".123", ",123", ".123456", ".1234567891", ".+12", ".-00"} {
			for _, zone := range []string{"", "Z", "z", "+02:00", "-08:30", "+24:00", "+0200", "Z "} {
				texts = append(texts, start+fraction+zone)
			}
		}
	}
	for _, text := range texts {
		want, wantErr := strfmt.ParseDateTime(text)
		wantErr = fieldFormatError("date-time formatted string", text, wantErr)
		got, err := ParseDateTimeField(text)
		if fmt.Sprint(err) != fmt.Sprint(wantErr) || got.Format(time.RFC3339Nano) != time.Time(want).Format(time.RFC3339Nano) {
			t.Errorf("%q: got %v, %v; want %v, %v", text, got, err, want, wantErr)
		}
	}
}
