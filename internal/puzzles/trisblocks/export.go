// Package trisblocks holds an AI for the browser game trisblocks and a stand-in
// for that game. Both are JavaScript; this package bundles and serves them.
package trisblocks

import (
	"bytes"
	"embed"
	"fmt"
	"html/template"
	"strings"
	"unicode"
	"unicode/utf8"

	"rensa/internal/jsbundle"
)

//go:embed web/ai web/host
var web embed.FS

const (
	// DefaultName is what the AI calls itself unless told otherwise.
	DefaultName = "Rensa"

	maxNameLength      = 16 // the game's own limit
	maxCharacterLength = 64
)

// settings is what the page hands to connect in web/ai/client.js.
type settings struct {
	Name      string `json:"name"`
	Character string `json:"character,omitempty"`
	Style     string `json:"style"`
}

var aiPage = template.Must(template.New("ai").Parse(`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<title>{{.Settings.Name}}</title>
</head>
<body>
<p>An AI for trisblocks. Choose this file in the game's AI DEVELOP screen, or run <code>rensa trisblocks host</code> on it.</p>
<script>
'use strict';
{
{{.Script}}
connect({{.Settings}});
}
</script>
</body>
</html>
`))

// Export returns the AI as one self-contained HTML file. The character may be empty.
func Export(name, character string) ([]byte, error) {
	if strings.TrimSpace(name) == "" {
		return nil, fmt.Errorf("the name %q is blank", name)
	}
	if err := checkLabel("name", name, maxNameLength); err != nil {
		return nil, err
	}
	if err := checkLabel("character", character, maxCharacterLength); err != nil {
		return nil, err
	}
	return render(settings{Name: name, Character: character, Style: "rensa"})
}

func checkLabel(what, text string, limit int) error {
	if !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl) {
		return fmt.Errorf("the %s holds a control character or is not UTF-8", what)
	}
	if length := utf8.RuneCountInString(text); length > limit {
		return fmt.Errorf("the %s has %d characters, and the limit is %d", what, length, limit)
	}
	return nil
}

func render(with settings) ([]byte, error) {
	script, err := jsbundle.Join(web, "web/ai/client.js")
	if err != nil {
		return nil, err
	}
	var page bytes.Buffer
	err = aiPage.Execute(&page, map[string]any{"Script": script, "Settings": with})
	return page.Bytes(), err
}
