package api

type Sources struct {
	// +expand:env:source
	Map map[string]string `json:"map"`
	// +expand:env:source
	Strings []string `json:"strings"`
	// +expand:env:source
	Nameless []Inlined `json:"nameless"`
	// +expand:env:source
	Numbers []Number `json:"numbers"`
	// +expand:env:source:flag=expnad
	NoFlag []Entry `json:"noFlag"`
	// +expand:env:source:flag=value
	TextFlag []Entry `json:"textFlag"`
	// +expand:env:source
	Pointers []ByPointer `json:"pointers"`
}

type Entry struct {
	Name   string `json:"name"`
	Value  string `json:"value"`
	Expand bool   `json:"expand,omitempty"`
}

type Number struct {
	Name  string `json:"name"`
	Value int32  `json:"value"`
}

type ByPointer struct {
	*Entry `json:",inline"`
}
