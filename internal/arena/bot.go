package arena

import (
	"fmt"
	"os/exec"
	"strings"

	"rensa/ai"
	"rensa/internal/config"
)

// Bot is a built-in player, which has a Config, or an outside program, which
// has a Command.
type Bot struct {
	Label   string     `json:"label"` // as the user wrote it
	Config  *ai.Config `json:"config,omitempty"`
	Command []string   `json:"command,omitempty"`
	// Values fill the {name} holes in Command.
	Values map[string]float64 `json:"values,omitempty"`

	program *program // what is known of an outside bot from ParseBot, shared by its copies
}

// ParseBot reads a style's name, the path of a .toml config, or a command
// line, which is split as a shell would split it but not run by one.
func ParseBot(text string) (Bot, error) {
	text = strings.TrimSpace(text)
	if style, err := ai.Defaults(text); err == nil {
		return Bot{Label: text, Config: &style}, nil
	}
	words, err := SplitCommand(text)
	if err != nil {
		return Bot{}, fmt.Errorf("bot %q: %w", text, err)
	}
	if len(words) == 1 && strings.HasSuffix(strings.ToLower(words[0]), ".toml") {
		loaded, err := config.Load(words[0], "")
		return Bot{Label: text, Config: &loaded}, err
	}
	if _, err := exec.LookPath(words[0]); err != nil {
		return Bot{}, fmt.Errorf("bot %q is not a style (%s) or a .toml file, and cannot start as a command: %w",
			text, strings.Join(ai.Styles(), ", "), err)
	}
	return Bot{Label: text, Command: words, program: newProgram(words)}, nil
}

// ParseBots is [ParseBot] for a list.
func ParseBots(texts []string) (bots []Bot, err error) {
	bots = make([]Bot, len(texts))
	for i, text := range texts {
		if bots[i], err = ParseBot(text); err != nil {
			return nil, err
		}
	}
	return bots, nil
}

// BuiltIn reports whether the bot plays inside this process.
func (b Bot) BuiltIn() bool { return b.Config != nil }

// Inputs are the paths of the files that the bot is made of, which no output may replace.
func (b Bot) Inputs() (paths []string) {
	if b.program != nil {
		b.program.mutex.Lock()
		defer b.program.mutex.Unlock()
		for _, file := range b.program.files {
			paths = append(paths, file.path)
		}
	}
	if b.BuiltIn() {
		paths, _ = SplitCommand(b.Label) // a style's name is no file, and does no harm
		paths = append(paths, b.Config.Champion.WeightsFile, b.Config.Champion.JudgementFile)
	}
	return paths
}
