// Package api uses every expand marker on every shape of field.
// +kubebuilder:object:generate=true
// +groupName=example.com
// +versionName=v1
package api
