// Package viewer turns a game or a tuning run into one self-contained HTML file.
package viewer

import (
	"bytes"
	"embed"
	"html/template"

	"rensa/internal/jsbundle"
)

//go:embed replay
var replayFiles embed.FS

// replayPage fills the shared layout with replay/NAME.html, its style sheet and
// its script, which finds data as JSON in the page.
func replayPage(name, title string, data any) ([]byte, error) {
	layout, err := template.ParseFS(replayFiles, "replay/layout.html", "replay/"+name+".html")
	if err != nil {
		return nil, err
	}
	var style []byte
	for _, sheet := range []string{"layout", name} {
		rules, err := replayFiles.ReadFile("replay/" + sheet + ".css")
		if err != nil {
			return nil, err
		}
		style = append(style, rules...)
	}
	script, err := jsbundle.Join(replayFiles, "replay/"+name+".js")
	if err != nil {
		return nil, err
	}
	var page bytes.Buffer
	err = layout.Execute(&page, map[string]any{
		"Title":  title,
		"Style":  template.CSS(style),
		"Script": script,
		"Data":   data,
	})
	return page.Bytes(), err
}
