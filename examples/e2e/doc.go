// Package e2e runs the example against a real kube-apiserver, under the build tag e2e.
package e2e
