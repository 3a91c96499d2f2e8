//go:build corpus && !js

package corpus_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"time"
)

// marshal and unmarshal are encoding/json's, for types whose methods panic on values that they do not expect.
func marshal(value any) (text []byte, err error) {
	defer recoverAs(&err)
	return json.Marshal(value)
}

func unmarshal(text []byte, target any) (err error) {
	defer recoverAs(&err)
	return json.Unmarshal(text, target)
}

func recoverAs(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("panic: %v", cause)
	}
}

// difference returns where our JSON says other than encoding/json's, or "". We
// write nil as empty or absent, and a duration with its unit.
func difference(path string, ours, standard any) string {
	if standard == nil && isEmpty(ours) {
		return ""
	}
	switch ours := ours.(type) {
	case map[string]any:
		if standard, ok := standard.(map[string]any); ok {
			return objectDifference(path, ours, standard)
		}
	case []any:
		if standard, ok := standard.([]any); ok {
			return objectDifference(path, byIndex(ours), byIndex(standard))
		}
	case string:
		if duration, err := time.ParseDuration(ours); err == nil && standard == float64(duration) {
			return ""
		}
	}
	if reflect.DeepEqual(ours, standard) {
		return ""
	}
	return fmt.Sprintf("%s: %.200v, where encoding/json has %.200v", path, fmt.Sprint(ours), fmt.Sprint(standard))
}

func objectDifference(path string, ours, standard map[string]any) string {
	both := maps.Clone(ours)
	maps.Copy(both, standard)
	for _, key := range slices.Sorted(maps.Keys(both)) {
		if found := difference(path+"."+key, ours[key], standard[key]); found != "" {
			return found
		}
	}
	return ""
}

func byIndex(list []any) map[string]any {
	object := map[string]any{"length": len(list)}
	for i, element := range list {
		object[fmt.Sprint(i)] = element
	}
	return object
}

func isEmpty(value any) bool {
	switch value.(type) {
	case string, []any, map[string]any:
		return reflect.ValueOf(value).Len() == 0
	}
	return value == nil
}
