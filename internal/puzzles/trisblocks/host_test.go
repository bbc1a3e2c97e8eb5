package trisblocks

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func writeAI(t *testing.T, source string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "ai.html")
	require.NoError(t, os.WriteFile(path, []byte(source), 0o600))
	return path
}

func get(host http.Handler, address string) *httptest.ResponseRecorder {
	response := httptest.NewRecorder()
	host.ServeHTTP(response, httptest.NewRequest(http.MethodGet, address, nil))
	return response
}

func TestHostServesTheFileAsItIsNow(t *testing.T) {
	path := writeAI(t, "\ufeff<p>first")
	host, err := NewHost([]string{path})
	require.NoError(t, err)
	response := get(host, "http://localhost/players/0")
	require.Equal(t, "<p>first", response.Body.String())
	require.Contains(t, response.Header().Get("Content-Type"), "text/plain")

	require.NoError(t, os.WriteFile(path, []byte("<p>second"), 0o600))
	require.Equal(t, "<p>second", get(host, "http://localhost/players/0").Body.String())
	require.NoError(t, os.Remove(path))
	require.Equal(t, http.StatusInternalServerError, get(host, "http://localhost/players/0").Code)
}

func TestHostAnswersOnlyToLoopbackNames(t *testing.T) {
	host, err := NewHost(nil)
	require.NoError(t, err)
	require.Contains(t, get(host, "http://127.0.0.1:8000/").Body.String(), "shapes and attack table are our own")
	require.Equal(t, http.StatusForbidden, get(host, "http://other.invalid/players/0").Code)
}

func TestHostRefusesBadFiles(t *testing.T) {
	_, err := NewHost([]string{writeAI(t, "")})
	require.ErrorContains(t, err, "ai.html: the file is empty")
	_, err = NewHost([]string{filepath.Join(t.TempDir(), "absent.html")})
	require.ErrorIs(t, err, os.ErrNotExist)
}
