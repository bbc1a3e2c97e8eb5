package jsbundle

import (
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"
)

func TestJoinWritesEachModuleOnceAfterItsImports(t *testing.T) {
	files := fstest.MapFS{
		"web/a.js": {Data: []byte("import { b } from \"./b.js\";\nimport { c } from \"./c.js\";\nuse(b, c);")},
		"web/b.js": {Data: []byte("import { c } from \"./c.js\";\nexport const b = c;")},
		"web/c.js": {Data: []byte("export const c = 1;")},
	}
	script, err := Join(files, "web/a.js")
	require.NoError(t, err)
	require.EqualValues(t, "// c.js\nconst c = 1;\n// b.js\nconst b = c;\n// a.js\nuse(b, c);\n", script)

	delete(files, "web/c.js")
	_, err = Join(files, "web/a.js")
	require.ErrorIs(t, err, fs.ErrNotExist)
}
