package lesson

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/require"

	"rensa/game"
	"rensa/internal/player/duel"
	"rensa/internal/player/odds"
	"rensa/internal/player/opponent"
)

// diaryOf has one turn with signs for four waits, and meetings for waits 1 and 3 and for none.
// One side then strikes after that wait.
func diaryOf(striker, wait int) *Diary {
	d, state := new(Diary), game.State{}
	d.NoteTurn(state)
	d.NoteReading(&opponent.Reading{Signs: []odds.Features{{0}, {1}, {2}, {3}}})
	d.NoteVerdict(&duel.Verdict{Meetings: []duel.Meeting{
		{Wait: 1, Views: []odds.Features{{1}}}, {Wait: 3, Views: []odds.Features{{3}, {33}}}, {Wait: 3, Views: []odds.Features{{-1}}},
	}})
	for range wait {
		d.NoteTurn(state)
	}
	state.Sides[striker].Score = 100
	d.NoteTurn(state)
	return d
}

func TestALessonHoldsWhatCameToPass(t *testing.T) {
	struck := diaryOf(1, 2).Lesson()
	require.Equal(t, [][]odds.Features{{{3}, {33}}}, struck.Turns, "wait 2 was forecast with wait 3")
	require.Equal(t, []odds.Features{{2}}, struck.Struck)
	require.Equal(t, []odds.Features{{0}, {1}}, struck.Held)

	require.Equal(t, [][]odds.Features{{{-1}}}, diaryOf(1, 5).Lesson().Turns)

	first := diaryOf(0, 1).Lesson()
	require.Equal(t, [][]odds.Features{{{-1}}}, first.Turns)
	require.Empty(t, first.Struck)
	require.Equal(t, []odds.Features{{0}, {1}}, first.Held, "what it would have done after the player's strike is not known")
}

func sound() Lesson {
	return Lesson{
		Turns: [][]odds.Features{{make(odds.Features, odds.OutcomeInputs)}}, Chances: []float32{0.5},
		Held: []odds.Features{make(odds.Features, odds.ForecastInputs)},
	}
}

func TestOnlyALessonOfTodaysFeaturesIsRead(t *testing.T) {
	read, err := Parse(sound().Bytes())
	require.NoError(t, err)
	require.Equal(t, sound(), read)
	_, err = Parse(diaryOf(1, 2).Lesson().Bytes())
	require.ErrorContains(t, err, "other features")
	_, err = Parse(bytes.Repeat([]byte{7}, 20))
	require.ErrorContains(t, err, "not a lesson")
}

func FuzzParse(f *testing.F) {
	f.Add(sound().Bytes())
	f.Fuzz(func(t *testing.T, stored []byte) {
		if read, err := Parse(stored); err == nil {
			_, err = Parse(read.Bytes())
			require.NoError(t, err)
		}
	})
}
