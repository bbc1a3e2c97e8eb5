package testenv

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

func TestBrowserCollectsPageErrors(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a page #1.html")
	page := `<script>console.log("fine"); throw new Error("broken")</script>`
	require.NoError(t, os.WriteFile(path, []byte(page), 0o600))

	browser := NewBrowser(t)
	require.NoError(t, chromedp.Do(browser, chromedp.Navigate(FileURL(path))))
	require.Eventually(t, func() bool { return len(browser.Errors()) > 0 }, time.Minute, 10*time.Millisecond)
	require.Len(t, browser.Errors(), 1)
	require.Contains(t, browser.Errors()[0], "broken")
}
