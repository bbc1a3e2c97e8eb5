package hatetris

import (
	"context"
	"math"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"rensa/internal/beam"
)

func solver(t *testing.T, width int) Solver {
	return Solver{Evaluation: trained(t), Width: width, MaxPieces: DefaultMaxPieces}
}

func solve(ctx context.Context, t *testing.T, s Solver) *Solution {
	solution, err := s.Solve(ctx)
	require.NoError(t, err)
	return solution
}

func TestThreadsDoNotChangeTheGame(t *testing.T) {
	one, three := solver(t, 130), solver(t, 130)
	one.Threads, three.Threads = 1, 3
	require.Equal(t, solve(t.Context(), t, one), solve(t.Context(), t, three))
}

func TestTheLearnedEvaluationBeatsTheArticles(t *testing.T) {
	learned, article := solver(t, 130), solver(t, 130)
	article.Evaluation = PublishedArticle
	require.Greater(t, solve(t.Context(), t, learned).Lines, solve(t.Context(), t, article).Lines+5)
}

func TestSolvesAgainstSAndZClearMoreThanTheFirstReleaseDid(t *testing.T) {
	for enemy, released := range map[Enemy]int{Burgiel: 126, Brzustowski: 321} {
		s := solver(t, 200)
		s.Enemy = enemy
		require.Greater(t, solve(t.Context(), t, s).Lines, released, enemy)
	}
}

func TestAResumedSolveEndsAlike(t *testing.T) {
	for _, enemy := range []Enemy{Hatetris, Brzustowski} {
		s := solver(t, 50)
		s.Enemy, s.MaxPieces = enemy, 150
		want := solve(t.Context(), t, s)

		s.Checkpoint = filepath.Join(t.TempDir(), "run")
		ctx, cancel := context.WithCancel(t.Context())
		s.Progress = func(p Progress) {
			if p.Pieces == 37 {
				cancel()
			}
		}
		partial := solve(ctx, t, s)
		cancel()
		require.True(t, partial.Interrupted)
		require.Positive(t, partial.Lines)

		s.Progress = func(p Progress) { require.Greater(t, p.Pieces, 37) }
		require.Equal(t, want, solve(t.Context(), t, s))
		s.Progress = func(Progress) { t.Error("a finished solve searched again") }
		require.Equal(t, want, solve(t.Context(), t, s))

		s.Enemy = Mild
		_, err := s.Solve(t.Context())
		require.ErrorContains(t, err, "another search")
	}
}

func TestNonsenseHistoriesAreRefused(t *testing.T) {
	for _, history := range []beam.History{
		{Trunk: []int32{-1}},
		{Trunk: []int32{int32(makeLock(pieceI, 0, 0, 0))}},
		{Levels: [][]beam.Link{{{Parent: 1}}}},
		{Levels: [][]beam.Link{{{Move: int32(makeLock(pieceS, 0, 0, 30))}}}},
		{Levels: [][]beam.Link{{{Move: math.MaxInt32}}}},
	} {
		require.Error(t, newSearch(Hatetris, PublishedArticle, 1).restore(history))
	}
}

func TestEndlessGamesStop(t *testing.T) {
	s := Solver{Enemy: Lovetris, Evaluation: PublishedArticle, Width: 5, MaxPieces: 200}
	solution := solve(t.Context(), t, s)
	require.True(t, solution.PieceLimit)
	require.Greater(t, solution.Lines, 70)
}

// On the simulated clock, only the sleep after each level takes time.
func TestADeadlineStopsAnEndlessGame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := Solver{Enemy: Lovetris, Evaluation: PublishedArticle, Width: MaxWidth, MaxPieces: MaxPieces}
		s.Deadline = time.Now().Add(199500 * time.Millisecond)
		s.Progress = func(Progress) { time.Sleep(time.Second) }
		solution := solve(t.Context(), t, s)
		require.False(t, solution.PieceLimit || solution.Interrupted)
		require.InDelta(t, 195, solution.Pieces, 5)
	})
}

func TestACheckpointHasOneSolveAndKeepsItsBestGame(t *testing.T) {
	wide, narrow := solver(t, 40), solver(t, 1)
	wide.Checkpoint = filepath.Join(t.TempDir(), "run")
	narrow.Checkpoint = wide.Checkpoint
	wide.Progress = func(p Progress) {
		if p.Pieces == 1 {
			_, err := narrow.Solve(t.Context())
			require.ErrorContains(t, err, "in use by another run")
		}
	}
	best := solve(t.Context(), t, wide)
	require.Greater(t, best.Lines, solve(t.Context(), t, solver(t, 1)).Lines)
	require.Equal(t, best, solve(t.Context(), t, narrow))
}

// A simulated machine plays a game that wastes cells steadily.
func TestAPacedPassEndsNearItsDeadline(t *testing.T) {
	const total = 1000 * time.Second
	for name, c := range map[string]struct {
		depth    int
		slowdown time.Duration // from half time
	}{
		"as forecast": {300, 1}, "shorter": {180, 1}, "far longer": {3000, 1}, "slowing down": {300, 5},
	} {
		start := time.Unix(0, 0)
		now, s := start, newSchedule(start, start.Add(total), MaxWidth)
		s.last = finishedPass{Width: 8192, Depth: 150}
		s.observe(1000, 4*time.Millisecond)
		s.begin(now)
		p := pass{Room: 1}
		for level := range c.depth {
			wells := make([]position, 1)
			for cell := range int(135 * (1 - math.Cbrt(1-float64(level)/float64(c.depth)))) {
				wells[0].well[cell/9] |= 1 << []int{1, 3, 5, 7, 9, 0, 2, 4, 6}[cell%9]
			}
			width := s.width(now, p, level, wells)
			require.Greater(t, width, 1000, name)
			took := time.Duration(width) * 4 * time.Microsecond
			if now.Sub(start) > total/2 {
				took *= c.slowdown
			}
			s.observe(width, took)
			now, p.Parents = now.Add(took), p.Parents+width
		}
		require.WithinRange(t, now, start.Add(total*8/10), s.deadline, name)
	}
}

func TestTheCheapLastLevelsOfAPilotDoNotBuyAWiderOne(t *testing.T) {
	now := time.Unix(0, 0)
	s := newSchedule(now, now.Add(100*time.Second), MaxWidth)
	s.last = finishedPass{Width: 1024, Depth: 100}
	for range 80 {
		s.observe(1024, 4*time.Millisecond)
	}
	for range 20 {
		s.observe(1024, time.Millisecond/2)
	}
	p, _ := s.next(now, 100)
	require.False(t, p.Pilot)
}

func TestAScheduleGoesFromPilotsToAWidePassToRewinds(t *testing.T) {
	now := time.Unix(0, 0)
	s := newSchedule(now, now.Add(100*time.Second), MaxWidth)
	s.observe(1000, 4*time.Millisecond)
	var widths []int
	for p, _ := s.next(now, 0); p.Pilot; p, _ = s.next(now, 100) {
		widths, s.last = append(widths, p.Width), finishedPass{Width: p.Width, Depth: 100}
	}
	require.Equal(t, []int{16, 128, 1024}, widths)

	s.last = finishedPass{Width: 50_000, Depth: 400, Paced: true}
	p, more := s.next(now.Add(80*time.Second), 390)
	require.True(t, more)
	require.InDelta(t, 342, p.From, 1)
	_, more = s.next(now.Add(99500*time.Millisecond), 390)
	require.False(t, more)
}
