// Package foreign has cases whose Go types are from modules that we did not write.
package foreign

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/google/go-github/v93/github"
	corev1 "k8s.io/api/core/v1"

	"github.com/taut/taut/bench/jsonsuite/corpus"
	"github.com/taut/taut/internal/measure/fake"
	"github.com/taut/taut/internal/measure/fill"
)

// Cases returns them, all outside the headline set.
func Cases() []corpus.Case {
	return []corpus.Case{
		list[corev1.Pod]("k8s_pods", 20, 0.45),
		list[corev1.Event]("k8s_event", 1, 0.8),
		list[github.Issue]("github_issues", 30, 0.7),
		list[github.User]("github_user", 1, 0.5),
		each[corev1.Event]("each_event", 0.8),
		each[github.User]("each_user", 0.5),
	}
}

// list returns the case of n seeded values, with about the given share of the
// keys of each object: real ones leave most optional fields out.
func list[T any](name string, n int, share float64) corpus.Case {
	load := func() ([]byte, error) {
		values := make([]T, n)
		for i := range values {
			fill.Value(&values[i], uint64(i))
		}
		var generic any
		if err := convert(values, &generic); err != nil {
			return nil, err
		}
		thin(fake.New(), generic, share)
		values = nil
		if err := convert(generic, &values); err != nil {
			return nil, err
		}
		return json.Marshal(values)
	}
	return corpus.Case{Name: name, Extra: true, Load: load, NewTarget: func() any { return new([]T) }}
}

// each returns the case of such values as messages of their own.
func each[T any](name string, share float64) corpus.Case {
	c := list[T](name, 100, share)
	c.Each, c.NewTarget = true, func() any { return new(T) }
	return c
}

func convert(from, to any) error {
	text, err := json.Marshal(from)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, to)
}

func thin(f *fake.Faker, v any, share float64) {
	switch v := v.(type) {
	case []any:
		for _, item := range v {
			thin(f, item, share)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			if f.Float64() >= share {
				delete(v, key)
			}
			thin(f, v[key], share)
		}
	}
}
