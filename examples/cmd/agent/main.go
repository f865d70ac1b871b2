// Command agent reads a config file with a generated loader, and prints its settings.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: agent FILE")
		os.Exit(2)
	}
	if !run(os.Args[1], os.Stdout, os.Stderr) {
		os.Exit(1)
	}
}

func run(path string, stdout, stderr io.Writer) (ok bool) {
	data, err := os.ReadFile(path)
	if err != nil {
		fmt.Fprintln(stderr, err)
		return false
	}
	settings, err := LoadSettingsExpanded(data, SettingsExpandOptions{Lookup: os.LookupEnv})
	var problems SettingsProblems
	if errors.As(err, &problems) {
		for _, p := range problems {
			fmt.Fprintf(stderr, "%s:%d:%d: %s\n", path, p.Line, p.Column, p.Text())
		}
	}
	// With only unknown or repeated fields there is a value, and the problems serve as warnings.
	if settings == nil {
		return false
	}
	fmt.Fprintf(stdout, "%d workers, queue of %d, compress %t, timeout %s, store %s\n",
		settings.Workers, settings.QueueSize, settings.Compress, settings.Timeout.Duration, settings.Endpoint)
	return true
}
