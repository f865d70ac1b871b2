package verify

import (
	"fmt"

	"k8s.io/apimachinery/pkg/util/version"
	"k8s.io/apiserver/pkg/cel/environment"
)

// KubeVersion is the minor version of a Kubernetes 1.x API server. The zero
// value stands for the version whose code is linked in. It is a flag value.
type KubeVersion uint

// The first versions that accept each feature with default feature gates.
const (
	rulesSince             KubeVersion = 25
	messageExpressionSince KubeVersion = 27
	reasonSince            KubeVersion = 28
	fieldPathSince         KubeVersion = 28
	optionalOldSelfSince   KubeVersion = 30
	selectableFieldsSince  KubeVersion = 31
	// These came with a new cel-go and a new estimator, not with a compatibility
	// version, so the linked code accepts them for every version.
	chainedMacrosSince        KubeVersion = 30
	libraryEqualitySince      KubeVersion = 32
	unversionedFunctionsSince KubeVersion = 33
	intOrStringLengthSince    KubeVersion = 34
)

func linkedVersion() KubeVersion {
	return KubeVersion(environment.DefaultCompatibilityVersion().Minor() + 1)
}

func (v KubeVersion) orDefault() KubeVersion {
	if v == 0 {
		return linkedVersion()
	}
	return v
}

// compatibility returns the version of the libraries with which a server
// compiles a new rule: one behind its own, so that it can be rolled back.
func (v KubeVersion) compatibility() *version.Version {
	return version.MajorMinor(1, uint(v.orDefault())-1)
}

func (v KubeVersion) String() string {
	return fmt.Sprintf("1.%d", uint(v.orDefault()))
}

// Set parses a version such as 1.30 or v1.30.4.
func (v *KubeVersion) Set(text string) error {
	parsed, err := version.ParseGeneric(text)
	if err != nil || parsed.Major() != 1 || KubeVersion(parsed.Minor()) < rulesSince || KubeVersion(parsed.Minor()) > linkedVersion() {
		return fmt.Errorf("want a Kubernetes version from %s to %s", rulesSince, linkedVersion())
	}
	*v = KubeVersion(parsed.Minor())
	return nil
}

// Type names the value in the help of a flag.
func (*KubeVersion) Type() string {
	return "version"
}
