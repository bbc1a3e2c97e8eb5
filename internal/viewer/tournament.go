package viewer

import "rensa/internal/arena"

// TournamentPageName is the file in which a tournament leaves its page.
const TournamentPageName = "rensa-tournament.html"

// standingRow is a bot's line in both tables of a tournament's page.
type standingRow struct {
	arena.Standing
	Place   int
	Bar     ratingBar
	Against []arena.Tally
}

// TournamentPage shows the ratings and the crosstable. It needs no script.
func TournamentPage(standings arena.Standings) ([]byte, error) {
	var ratings []arena.Rating
	for _, standing := range standings.Ranked {
		ratings = append(ratings, standing.Rating)
	}
	bars := barsOf(ratings)
	var rows []standingRow
	for i, against := range standings.Crosstable() {
		rows = append(rows, standingRow{standings.Ranked[i], i + 1, bars[i], against})
	}
	return fillPage("tournament", map[string]any{"Title": "Tournament", "All": standings, "Rows": rows})
}
