package ai

import (
	"encoding/json"

	"rensa/internal/player/odds"
)

// Judgement is what the champion chooses its lines by. As JSON it is the file that
// "rensa train league" writes. The zero value is the built-in one.
type Judgement struct{ learned *odds.Judgement }

// IsZero reports whether this is the built-in judgement.
func (j Judgement) IsZero() bool { return j.learned == nil }

func (j Judgement) resolved() *odds.Judgement {
	if j.IsZero() {
		return odds.Default()
	}
	return j.learned
}

// MarshalJSON implements json.Marshaler.
func (j Judgement) MarshalJSON() ([]byte, error) { return json.Marshal(j.resolved()) }

// UnmarshalJSON implements json.Unmarshaler.
func (j *Judgement) UnmarshalJSON(text []byte) error { return json.Unmarshal(text, &j.learned) }
