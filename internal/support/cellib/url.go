package cellib

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/crdwright/crdwright/internal/support/cel"
)

// URL is an absolute URL or an absolute path.
type URL struct {
	Scheme, Host, EscapedPath string

	query     string
	canonical string
}

// ParseURL is CEL's url().
func ParseURL(s string) (URL, error) {
	if plain, ok := plainURL(s); ok {
		return plain, nil
	}
	// Unlike a request URI, a URL has a fragment.
	parsed, err := url.Parse(s)
	if err = cmp.Or(requestURIError(s), err); err != nil {
		return URL{}, fmt.Errorf("URL parse error during conversion from string: %w", err)
	}
	return URL{parsed.Scheme, parsed.Host, parsed.EscapedPath(), parsed.RawQuery, parsed.String()}, nil
}

// IsURL is CEL's isURL().
func IsURL(s string) bool {
	return requestURIError(s) == nil
}

func requestURIError(s string) error {
	if _, ok := plainURL(s); ok {
		return nil
	}
	if ports := severalPorts(s); ports != "" {
		return &url.Error{Op: "parse", URL: s, Err: fmt.Errorf("invalid port %q after host", ports)}
	}
	_, err := url.ParseRequestURI(s)
	return err
}

// severalPorts returns ":1:2" for http://host:1:2. The server refuses that, and so
// does net/url, but only in a program whose go.mod says 1.26 or later.
func severalPorts(s string) string {
	scheme, authority, _ := strings.Cut(s, "://")
	if end := strings.IndexAny(authority, "/?"); end >= 0 {
		authority = authority[:end]
	}
	host := authority[strings.LastIndexByte(authority, '@')+1:]
	if strings.Count(host, ":") < 2 || strings.Contains(host, "[") || strings.ContainsFunc(s, isASCIIControl) {
		return ""
	}
	if scheme = LowerASCII(scheme); scheme != "http" && scheme != "https" {
		return ""
	}
	return host[strings.IndexByte(host, ':'):]
}

func isASCIIControl(r rune) bool { return r < ' ' || r == 0x7f }

// plainURL reads scheme://host:port/path without allocating, where nothing in it
// needs escaping or a change of case.
func plainURL(s string) (URL, bool) {
	const lower, digits = "abcdefghijklmnopqrstuvwxyz", "0123456789"
	const unreserved = lower + "ABCDEFGHIJKLMNOPQRSTUVWXYZ" + digits + "-._~"
	scheme, rest, _ := strings.Cut(s, "://")
	host, _, _ := strings.Cut(rest, "/")
	name, port, _ := strings.Cut(host, ":")
	escapedPath := rest[len(host):]
	ok := scheme != "" && name != "" && consistsOf(scheme, lower) && consistsOf(name, unreserved) &&
		consistsOf(port, digits) && consistsOf(escapedPath, unreserved+"/")
	return URL{Scheme: scheme, Host: host, EscapedPath: escapedPath, canonical: s}, ok
}

func consistsOf(s, alphabet string) bool {
	return strings.TrimLeft(s, alphabet) == ""
}

// Hostname returns the host without its port or brackets.
func (u URL) Hostname() string {
	return (&url.URL{Host: u.Host}).Hostname()
}

// Port returns the port, or "".
func (u URL) Port() string {
	return (&url.URL{Host: u.Host}).Port()
}

// Query returns the decoded query, without its malformed pairs.
func (u URL) Query() cel.Value {
	values, entries := (&url.URL{RawQuery: u.query}).Query(), cel.NewMap()
	for _, key := range slices.Sorted(maps.Keys(values)) {
		entries.Set(key, cel.ListOf(values[key]))
	}
	return entries
}

// EqualValue reports whether both URLs are written the same once normalised.
func (u URL) EqualValue(other cel.Value) (bool, error) {
	right, err := operandAs[URL](other)
	return err == nil && u.canonical == right.canonical, err
}

// TypeName returns the name of the type in CEL.
func (URL) TypeName() string { return "kubernetes.URL" }
