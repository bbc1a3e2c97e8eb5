package config

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"rensa/ai"
	"rensa/internal/files"
)

const maxWeightsSize = 4 << 20

// loadWeights reads the networks that the config names.
func loadWeights(config *ai.Config) error {
	c := &config.Champion
	if err := loadLearned(c.WeightsFile, &c.Weights); err != nil {
		return fmt.Errorf("champion.weights: %w", err)
	}
	if err := loadLearned(c.JudgementFile, &c.Judgement); err != nil {
		return fmt.Errorf("champion.judgement: %w", err)
	}
	return nil
}

func loadLearned(path string, into interface{ IsZero() bool }) error {
	if path == "" {
		return nil
	}
	text, err := files.ReadText(path, maxWeightsSize)
	if err != nil {
		return err
	}
	err = json.Unmarshal(text, into)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("%s:%d: %w", path, 1+bytes.Count(text[:syntax.Offset], []byte("\n")), err)
	}
	if err == nil && into.IsZero() {
		err = errors.New("it holds no weights")
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}
