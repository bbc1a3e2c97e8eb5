package viewer

import (
	"rensa/internal/arena"
	"rensa/internal/learn/league"
)

// LeaguePageName is the file in which a league leaves its page.
const LeaguePageName = "league.html"

// LeaguePage shows the ratings by generation. It needs no script.
func LeaguePage(report *league.Report) ([]byte, error) {
	var ratings []arena.Rating
	for _, generation := range report.Generations {
		ratings = append(ratings, generation.Rating)
	}
	return fillStyledPage("league", "tournament", map[string]any{"Title": "League", "All": report, "Bars": barsOf(ratings), "Test": league.Gate})
}
