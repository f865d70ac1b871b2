// Package manifests tests gen validate on Gateway API's files and against a real
// kube-apiserver, and times it beside other validators.
package manifests
