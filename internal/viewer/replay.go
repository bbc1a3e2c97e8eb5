// Package viewer turns a game or a tuning run into one self-contained HTML file.
package viewer

import (
	"bytes"
	"embed"
	"fmt"
	"html/template"
	"regexp"
	"strings"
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
	var script strings.Builder
	if err := inlineModule(&script, name+".js", map[string]bool{}); err != nil {
		return nil, err
	}
	var page bytes.Buffer
	err = layout.Execute(&page, map[string]any{
		"Title":  title,
		"Style":  template.CSS(style),
		"Script": template.JS(script.String()),
		"Data":   data,
	})
	return page.Bytes(), err
}

var (
	moduleImport = regexp.MustCompile(`(?m)^import \{[^}]*\} from "\./([^"]+)";\n`)
	moduleExport = regexp.MustCompile(`(?m)^export `)
)

// inlineModule writes a JavaScript module after those that it imports, each
// once, because one HTML file cannot import. The modules then share a scope, so
// their top-level names must differ.
func inlineModule(script *strings.Builder, name string, written map[string]bool) error {
	if written[name] {
		return nil
	}
	written[name] = true
	source, err := replayFiles.ReadFile("replay/" + name)
	if err != nil {
		return err
	}
	for _, match := range moduleImport.FindAllSubmatch(source, -1) {
		if err := inlineModule(script, string(match[1]), written); err != nil {
			return err
		}
	}
	fmt.Fprintf(script, "// %s\n%s\n", name, moduleExport.ReplaceAll(moduleImport.ReplaceAll(source, nil), nil))
	return nil
}
