package trisblocks

import (
	"fmt"
	"net/http/httptest"
	"os"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	"rensa/internal/testenv"
)

// gameResult is a Result of web/host/series.js.
type gameResult struct {
	Frames int  `json:"frames"`
	Winner *int `json:"winner"`
	Sides  []struct {
		Pieces    int  `json:"pieces"`
		Lines     int  `json:"lines"`
		Spins     int  `json:"spins"`
		Attack    int  `json:"attack"`
		ToppedOut bool `json:"toppedOut"`
	} `json:"sides"`
}

func sized(quick, full int) int {
	if os.Getenv("RENSA_TRISBLOCKS_FULL") != "" {
		return full
	}
	return quick
}

// hostPage is a browser and a host for it to visit.
type hostPage struct {
	*testenv.Browser
	address string
}

func newHostPage(t *testing.T, sources ...string) hostPage {
	t.Helper()
	var paths []string
	for _, source := range sources {
		paths = append(paths, writeAI(t, source))
	}
	host, err := NewHost(paths)
	require.NoError(t, err)
	server := httptest.NewServer(host)
	t.Cleanup(server.Close)
	return hostPage{testenv.NewBrowserFor(t, time.Duration(sized(3, 60))*time.Minute), server.URL}
}

func exported(t *testing.T, name string) string {
	t.Helper()
	page, err := Export(name, "moss")
	require.NoError(t, err)
	return string(page)
}

// play runs a series to its end.
func (p hostPage) play(t *testing.T, query string) []gameResult {
	t.Helper()
	require.NoError(t, chromedp.Do(p, chromedp.Navigate(p.address+"/?"+query)))
	results, err := chromedp.Run(p, chromedp.Evaluate[[]gameResult]("window.results", chromedp.EvalAwaitPromise))
	require.NoError(t, err)
	return results
}

func (p hostPage) text(t *testing.T, selector string) string {
	t.Helper()
	text, err := chromedp.Run(p, chromedp.Evaluate[string](fmt.Sprintf("document.querySelector(%q).textContent", selector)))
	require.NoError(t, err)
	return text
}

func TestPlacesPiecesWithoutToppingOut(t *testing.T) {
	pieces := sized(40, 2000)
	page := newHostPage(t, exported(t, DefaultName))
	for _, shapes := range []string{"basic", "diagonal"} {
		for _, lag := range []int{1, 2} {
			t.Run(fmt.Sprintf("%s shapes, lag %d", shapes, lag), func(t *testing.T) {
				query := fmt.Sprintf("speed=lockstep&mode=solo&games=1&shapes=%s&lag=%d&seed=%[2]d&pieces=%d", shapes, lag, pieces)
				side := page.play(t, query)[0].Sides[0]
				t.Logf("%+v", side)
				require.False(t, side.ToppedOut)
				require.Equal(t, pieces, side.Pieces)
			})
		}
	}
}

func TestBeatsTheGreedyPlayerWithSpins(t *testing.T) {
	games := sized(1, 10)
	page := newHostPage(t, exported(t, DefaultName))
	for _, shapes := range []string{"basic", "diagonal"} {
		results := page.play(t, fmt.Sprintf("speed=lockstep&shapes=%s&games=%d", shapes, games))
		require.Empty(t, page.Errors())
		require.Len(t, results, games)
		for _, game := range results {
			t.Logf("%s: %d frames, %+v", shapes, game.Frames, game.Sides)
			require.Equal(t, new(0), game.Winner)
			require.Positive(t, game.Sides[0].Spins)
		}
	}
}

func TestHostsAnyAIInASandboxInRealTime(t *testing.T) {
	const markup = `</script><b>"連`
	const dropper = `<script>
		const channel = new BroadcastChannel('tb-ai');
		channel.addEventListener('message', ({data}) => {
			if (data.type === 'hello') channel.postMessage({from: 'ai', name: 'origin ' + origin});
			if (data.me?.canAct) channel.postMessage({from: 'ai', act: [['hard']]});
		});
	</script><script>throw new Error('a slip')</script>`
	page := newHostPage(t, dropper, exported(t, markup))
	results := page.play(t, "games=1&pieces=3")
	require.Equal(t, 3, results[0].Sides[0].Pieces)
	require.Equal(t, "origin null", page.text(t, "#first .name"))
	require.Contains(t, page.text(t, "#first .problem"), "a slip")
	require.Equal(t, markup, page.text(t, "#second .name"))
}

func TestPageRefusesABadSetting(t *testing.T) {
	page := newHostPage(t)
	require.NoError(t, chromedp.Do(page, chromedp.Navigate(page.address+"/?lag=-1")))
	require.Equal(t, `The setting "lag" is out of range.`, page.text(t, "#status"))
}
