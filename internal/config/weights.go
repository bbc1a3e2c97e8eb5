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

// loadWeights reads the network that the config names, if it names one.
func loadWeights(config *ai.Config) error {
	path := config.Champion.WeightsFile
	if path == "" {
		return nil
	}
	text, err := files.ReadText(path, maxWeightsSize)
	if err != nil {
		return err
	}
	err = json.Unmarshal(text, &config.Champion.Weights)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("%s:%d: %w", path, 1+bytes.Count(text[:syntax.Offset], []byte("\n")), err)
	}
	if err == nil && config.Champion.Weights.IsZero() {
		err = errors.New("it holds no weights")
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}
