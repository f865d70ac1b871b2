// Package v1 is a test API with every schema feature and Go shape that
// validators support. Each kind is about one group of them.
//
// +groupName=features.example.com
package v1
