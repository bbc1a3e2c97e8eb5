// Package jsbundle joins the project's JavaScript modules into one script,
// because a page that is a single file cannot import.
package jsbundle

import (
	"fmt"
	"html/template"
	"io/fs"
	"path"
	"regexp"
	"strings"
)

var (
	importLine    = regexp.MustCompile(`(?m)^import \{[^}]*\} from "\./([^"]+)";\n`)
	exportKeyword = regexp.MustCompile(`(?m)^export `)
)

// Join returns the module at entry after those that it imports, each once. The
// modules then share a scope, so their top-level names must differ.
func Join(files fs.FS, entry string) (template.JS, error) {
	var script strings.Builder
	err := write(&script, files, entry, map[string]bool{})
	return template.JS(script.String()), err
}

func write(script *strings.Builder, files fs.FS, module string, written map[string]bool) error {
	if written[module] {
		return nil
	}
	written[module] = true
	source, err := fs.ReadFile(files, module)
	if err != nil {
		return err
	}
	for _, match := range importLine.FindAllSubmatch(source, -1) {
		if err := write(script, files, path.Join(path.Dir(module), string(match[1])), written); err != nil {
			return err
		}
	}
	fmt.Fprintf(script, "// %s\n%s\n", path.Base(module), exportKeyword.ReplaceAll(importLine.ReplaceAll(source, nil), nil))
	return nil
}
