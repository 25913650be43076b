package methods

import "github.com/taut/taut/internal/measure/fake"

// A message has a text or a list of parts under one key, as those of go-openai do.
type message struct {
	Role, Name, Text string
	Parts            []part
}

type part struct {
	Type string `json:"type"`
	Text string `json:"text,omitempty"`
	URL  string `json:"url,omitempty"`
}

type messageWith[Content any] struct {
	Role    string  `json:"role"`
	Content Content `json:"content"`
	Name    string  `json:"name,omitempty"`
}

// MarshalJSON writes the form that m has.
func (m message) MarshalJSON() ([]byte, error) {
	if m.Parts != nil {
		return inner.Load().Marshal(messageWith[[]part]{m.Role, m.Parts, m.Name})
	}
	return inner.Load().Marshal(messageWith[string]{m.Role, m.Text, m.Name})
}

// UnmarshalJSON tries the text, and after a mismatch the parts.
func (m *message) UnmarshalJSON(data []byte) error {
	var text messageWith[string]
	if inner.Load().Unmarshal(data, &text) == nil {
		*m = message{Role: text.Role, Name: text.Name, Text: text.Content}
		return nil
	}
	var parts messageWith[[]part]
	err := inner.Load().Unmarshal(data, &parts)
	*m = message{Role: parts.Role, Name: parts.Name, Parts: parts.Content}
	return err
}

// newConversation returns messages of which three in four need the second try.
func newConversation(f *fake.Faker) []message {
	newPart := func() part {
		return fake.Pick(f, part{Type: "text", Text: f.Words(3, 40)}, part{Type: "image_url", URL: "https://example.com/" + f.Hex(24)})
	}
	return fake.List(f, 100, 100, func() message {
		m := message{Role: fake.Pick(f, "user", "assistant"), Name: fake.Maybe(f, 0.3, f.Word())}
		if f.IntN(4) == 0 {
			m.Text = f.Words(3, 40)
		} else {
			m.Parts = fake.List(f, 1, 3, newPart)
		}
		return m
	})
}

// A schema codes itself as an alias without methods, as those of kin-openapi do.
type schema struct {
	Type        string             `json:"type"`
	Description string             `json:"description,omitempty"`
	Required    []string           `json:"required,omitempty"`
	MaxLength   int                `json:"maxLength,omitempty"`
	Items       *schema            `json:"items,omitempty"`
	Properties  map[string]*schema `json:"properties,omitempty"`
}

type plainSchema schema

// MarshalJSON writes the alias.
func (s *schema) MarshalJSON() ([]byte, error) { return inner.Load().Marshal((*plainSchema)(s)) }

// UnmarshalJSON reads the alias.
func (s *schema) UnmarshalJSON(data []byte) error {
	return inner.Load().Unmarshal(data, (*plainSchema)(s))
}

// newSchema returns an object with up to depth levels of schemas below it.
func newSchema(f *fake.Faker, depth int) *schema {
	s := &schema{Type: "object", Description: f.Words(3, 12), Properties: map[string]*schema{}}
	for range 4 + f.IntN(5) {
		name, property := f.Word(), &schema{Type: "string", Description: f.Words(0, 12), MaxLength: f.Skewed(500)}
		switch n := f.IntN(4); {
		case n < 2 && depth > 1:
			property = newSchema(f, depth-1)
		case n == 2 && depth > 1:
			property = &schema{Type: "array", Items: property}
		}
		if s.Properties[name] = property; f.IntN(3) == 0 {
			s.Required = append(s.Required, name)
		}
	}
	return s
}

// newDeepSchema returns 500 levels. Each reads all that is below it, so the time is quadratic.
func newDeepSchema(f *fake.Faker) (s *schema) {
	for range 500 {
		s = &schema{Type: "array", Description: f.Words(6, 14), Items: s}
	}
	return s
}
