package config

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// entry is one value of a file, or a table with nothing in it.
type entry struct {
	key   string // dotted, in lower case
	value any
	line  int
}

// lineError is a fault on one line of a file.
type lineError struct {
	line int
	err  error
}

func (e lineError) Error() string { return e.err.Error() }

func (e entry) errorf(format string, args ...any) error {
	return lineError{e.line, fmt.Errorf(format, args...)}
}

// parseEntries returns a file's values in the order of their lines.
func parseEntries(text []byte) ([]entry, error) {
	var root map[string]any
	if err := toml.Unmarshal(text, &root); err != nil {
		if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := syntax.Position()
			source := strings.TrimSpace(strings.Split(string(text), "\n")[line-1])
			return nil, lineError{line, fmt.Errorf("%s, in %.60q", strings.TrimPrefix(err.Error(), "toml: "), source)}
		}
		return nil, err
	}
	entries := flatten(root, "", keyLines(text), 1)
	slices.SortFunc(entries, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.line, b.line), cmp.Compare(a.key, b.key))
	})
	return entries, nil
}

// flatten gives the keys of an inline table the line of that table.
func flatten(table map[string]any, prefix string, lines map[string]int, tableLine int) []entry {
	var entries []entry
	for name, value := range table {
		key := prefix + name
		line := cmp.Or(lines[key], tableLine)
		if inner, ok := value.(map[string]any); ok && len(inner) > 0 {
			entries = append(entries, flatten(inner, key+".", lines, line)...)
		} else {
			entries = append(entries, entry{strings.ToLower(key), value, line})
		}
	}
	return entries
}

// keyLines finds the line of each key and table header in valid TOML.
func keyLines(text []byte) map[string]int {
	lines := map[string]int{}
	var parser unstable.Parser
	parser.Reset(text)
	for prefix := ""; parser.NextExpression(); {
		node := parser.Expression()
		var parts []string
		var last unstable.Range
		for part := node.Key(); part.Next(); {
			parts, last = append(parts, string(part.Node().Data)), part.Node().Raw
		}
		key := strings.Join(parts, ".")
		if node.Kind == unstable.KeyValue {
			key = prefix + key
		} else {
			prefix = key + "."
		}
		lines[key] = parser.Shape(last).Start.Line
	}
	return lines
}
