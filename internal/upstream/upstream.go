// Package upstream adapts those of controller-tools' generators that write
// files on their own, in no fixed order or without checking. Each takes its
// original's options.
package upstream

import "sigs.k8s.io/controller-tools/pkg/markers"

// Version is the release of controller-tools whose output we reproduce.
const Version = "v0.23.0"

// VersionAnnotation is where a CRD names the release that generated it.
const VersionAnnotation = "controller-gen.kubebuilder.io/version"

// VerifyHelp describes the option that we add to the generators of CRDs.
var VerifyHelp = markers.DetailedHelp{
	Summary: "set to false turns the API server's refusals into warnings.",
	Details: "The files are then written, although a server would not accept them.",
}
