package difftest

import (
	"maps"
	"slices"
	"strings"
)

// changeMetadata sets or removes one field of an object's metadata.
func (m *maker) changeMetadata(meta Object) {
	key := pick(m, slices.Sorted(maps.Keys(metadataMakers)))
	if _, present := meta[key]; present && m.chance(30) {
		delete(meta, key)
		return
	}
	meta[key] = metadataMakers[key](m)
}

var metadataMakers = map[string]func(*maker) any{
	"name": func(m *maker) any { return m.hintedText(&node{name: "name"}, m.name(253)) },
	"generateName": func(m *maker) any {
		return m.name(pick(m, []int{58, 253})) + pick(m, []string{"", "-", "-", "--", "."})
	},
	"namespace":                  func(m *maker) any { return m.name(63) },
	"uid":                        oneOf("1", "2"),
	"resourceVersion":            oneOf("1", "2"),
	"generation":                 oneOf(int64(-1), int64(1), int64(2)),
	"creationTimestamp":          someTime,
	"deletionTimestamp":          someTime,
	"deletionGracePeriodSeconds": oneOf(int64(0), int64(30)),
	"labels":                     func(m *maker) any { return Object{m.labelKey(): m.name(63), m.labelKey(): m.name(63), "empty": ""} },
	"annotations":                (*maker).annotations,
	"finalizers":                 func(m *maker) any { return m.few((*maker).finalizer) },
	"ownerReferences":            func(m *maker) any { return m.few((*maker).owner) },
	"managedFields":              func(m *maker) any { return m.few((*maker).managedFields) },
}

var someTime = oneOf("2024-01-02T03:04:05Z", "2024-01-02T04:04:05.5+01:00", "2025-01-01T00:00:00Z")

func oneOf(choices ...any) func(*maker) any {
	return func(m *maker) any { return pick(m, choices) }
}

func (m *maker) few(item func(*maker) any) []any {
	items := make([]any, 1+m.IntN(3))
	for i := range items {
		items[i] = item(m)
	}
	return items
}

// mostly returns the usual value nine times in ten.
func (m *maker) mostly(usual string, others ...string) string {
	if m.chance(90) {
		return usual
	}
	return pick(m, others)
}

func (m *maker) name(limit int) string {
	word := pick(m, words)
	switch m.IntN(12) {
	case 0:
		return resize(word, limit+m.IntN(3)-1)
	case 1:
		return word + pick(m, oddTexts)
	case 2:
		return pick(m, oddTexts) + word
	case 3:
		return word + pick(m, []string{"_", "..", "-.", ".-", "--", "\u212a"}) + word
	}
	return word
}

func (m *maker) labelKey() string {
	if m.chance(50) {
		return m.name(253) + "/" + m.name(63)
	}
	return m.name(63)
}

func (m *maker) annotations() any {
	const limit = 256 << 10
	if m.chance(95) {
		return Object{m.labelKey(): pick(m, oddTexts), m.labelKey(): ""}
	}
	return Object{"a": strings.Repeat("x", limit-1+m.IntN(2))}
}

func (m *maker) finalizer() any {
	return pick(m, []string{"orphan", "foregroundDeletion", "example.com/a", m.labelKey()})
}

func (m *maker) owner() any {
	return Object{
		"apiVersion": m.mostly(pick(m, []string{"v1", "apps/v1"}), "", "/", "apps/", "/v1", "a/b/c"),
		"kind":       m.mostly("Pod", "", "Event"),
		"name":       m.mostly("a", ""),
		"uid":        m.mostly("1", ""),
		"controller": m.chance(30),
	}
}

func (m *maker) managedFields() any {
	return Object{
		"manager":     m.mostly("kubectl", "", "é", "a\n", invalidByte, resize("a", 128), resize("a", 129), resize(invalidByte, 43)),
		"operation":   m.mostly(pick(m, []string{"Apply", "Update"}), "", "Patch"),
		"fieldsType":  m.mostly("FieldsV1", "", "FieldsV2"),
		"fieldsV1":    Object{"f:spec": Object{}},
		"subresource": m.mostly("", "status", resize("a", 256), resize("a", 257)),
	}
}
