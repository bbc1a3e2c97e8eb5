package league

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"rensa/internal/arena"
	"rensa/internal/player/lesson"
	"rensa/internal/player/odds"
	"rensa/internal/record"
)

func smallJob(t *testing.T, jobs int) Job {
	t.Helper()
	return Job{Settings: Settings{Seed: 1, Games: 6, Nodes: 500}, Generations: 2, Dir: t.TempDir(), Executors: []arena.Executor{arena.Local{Jobs: jobs}}}
}

func TestAResumedLeagueEqualsAnUnbrokenOne(t *testing.T) {
	whole, err := Run(t.Context(), smallJob(t, 1))
	require.NoError(t, err)
	require.Len(t, whole.Generations, 3)
	require.Positive(t, whole.Generations[2].Lessons)

	job := smallJob(t, 2)
	ctx, cancel := context.WithCancel(t.Context())
	job.OnProgress = func(generation, _ int) {
		if generation == 2 {
			cancel()
		}
	}
	_, err = Run(ctx, job)
	require.ErrorIs(t, err, context.Canceled)
	resumed, err := Run(t.Context(), job)
	require.NoError(t, err)
	require.Positive(t, resumed.Resumed)
	resumed.Resumed = 0
	require.Equal(t, whole, resumed)

	job.Settings.Seed++
	_, err = Run(t.Context(), job)
	require.ErrorContains(t, err, "league.jsonl:1: it is of another league")
}

// scripted plays no games. The first side of each wins that many of every ten.
type scripted int

func (wins scripted) Run(_ context.Context, jobs <-chan arena.Job, records chan<- record.Record) error {
	for job := range jobs {
		records <- record.Record{Game: job.Game, Winner: new(odds.Flag(job.Game%10 >= int(wins)))}
	}
	return nil
}

func TestOnlyAWinnerOfItsTestIsPromotedAndWritten(t *testing.T) {
	for wins, want := range map[scripted]string{8: "promoted", 5: "undecided", 2: "rejected"} {
		job := smallJob(t, 1)
		job.Settings.Games, job.Executors = 200, []arena.Executor{wins}
		for range 2 { // the second run finds the first's judgement in its way
			report, err := Run(t.Context(), job)
			require.NoError(t, err)
			require.Equal(t, want, report.Generations[2].Verdict())
			text, err := os.ReadFile(filepath.Join(job.Dir, JudgementName))
			if want != "promoted" {
				require.ErrorIs(t, err, os.ErrNotExist)
				continue
			}
			require.Greater(t, report.Generations[2].Elo, report.Generations[0].Elo)
			var written odds.Judgement
			require.NoError(t, json.Unmarshal(text, &written))
			require.Equal(t, report.Judgement, &written)
		}
	}
}

func TestOtherWorkInTheFolderIsKept(t *testing.T) {
	for name, want := range map[string]string{JudgementName: "--force", JournalName: "league.jsonl"} {
		job := smallJob(t, 1)
		path := filepath.Join(job.Dir, name)
		require.NoError(t, os.WriteFile(path, []byte(`{"version": 1, "mine": true}`+"\n"), 0o600))
		_, err := Run(t.Context(), job)
		require.ErrorContains(t, err, want)
		kept, err := os.ReadFile(path)
		require.NoError(t, err)
		require.Contains(t, string(kept), "mine")
	}
}

func TestAFitFindsWhatDecidesAndDiscountsAWeakOpponent(t *testing.T) {
	const lead, weakOpponent, isPlayer = 10, 11, 12 // features, which a meeting has of its first side
	rng := rand.New(rand.NewPCG(1, 1))
	featuresOf := func(size, ahead, weak int) odds.Features {
		features := make(odds.Features, size)
		features[lead], features[weakOpponent], features[isPlayer] = int8(ahead), int8(weak), 1
		return features
	}
	var studies []study
	for range 60_000 { // fewer would leave the forecast no steps after its warm-up
		ahead, weak := rng.IntN(21)-10, rng.IntN(2)
		s := study{terms: terms{float32(2 * weak)}, Lesson: lesson.Lesson{Turns: [][]odds.Features{{featuresOf(odds.OutcomeInputs, ahead, weak*rng.IntN(2))}}}}
		if signs := []odds.Features{featuresOf(odds.ForecastInputs, ahead, 0)}; rng.Float64() < odds.Logistic(float64(ahead)/5+float64(2*weak)) {
			s.points, s.Struck = 1, signs
		} else {
			s.Held = signs
		}
		studies = append(studies, s)
	}
	judgement, err := fit(t.Context(), studies, 1)
	require.NoError(t, err)
	for _, ahead := range []int{-7, 0, 7} {
		want := odds.Logistic(float64(ahead) / 5)
		require.InDelta(t, want, odds.Logistic(judgement.Outcome.Versus(featuresOf(odds.OutcomeInputs, ahead, 0))), 0.05)
		require.InDelta(t, want, odds.Logistic(judgement.Forecast.LogOdds(featuresOf(odds.ForecastInputs, ahead, 0))), 0.05)
	}
}

func FuzzJournal(f *testing.F) {
	f.Add([]byte(`{"version": 1, "league": {"seed": 1}}`))
	f.Add([]byte(`{"version": 1, "game": 3, "points": 0.5, "lessons": ["", "AAAA"]}`))
	f.Add([]byte(`{"version": 1, "generation": 1, "judgement": {"version": 2, "forecast": {}}}`))
	f.Fuzz(func(t *testing.T, line []byte) {
		j := &journal{begun: true, games: map[int]played{}, fits: map[int]*odds.Judgement{}}
		if j.read(line) == nil {
			for number, game := range j.games {
				require.True(t, number > 0 && game.points >= 0 && game.points <= 1)
			}
		}
	})
}
