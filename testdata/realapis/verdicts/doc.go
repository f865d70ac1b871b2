// Package verdicts compares the verification of CRDs with a real API server's.
package verdicts
