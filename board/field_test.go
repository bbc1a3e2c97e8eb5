package board

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestScoresMatchTheRuleBook(t *testing.T) {
	for chain, garbage := range map[int]int{0: 0, 3: 2, 10: 25, 11: 33, 12: 45, 13: 60, 14: 79, 15: 105} {
		require.Equal(t, garbage, ChainGarbage(chain))
	}
	for blocks, score := range map[int]int{0: 0, 5: 33, 12: 50, 24: 100} {
		require.Equal(t, score, BlastScore(blocks))
	}
}

func TestSkillSparesGarbageAndThenChains(t *testing.T) {
	field, err := ParseField(`
		.7........
		.1........
		#5........
		#2........
		34........`)
	require.NoError(t, err)
	blocks, chain := field.Explode()
	require.Equal(t, [2]int{3, 1}, [2]int{blocks, chain})
	require.Equal(t, "#.........\n#4........\n", field.String())
}

func TestBadPicturesNameTheRow(t *testing.T) {
	for picture, want := range map[string]string{
		"1......... ..........": "row 1: the block in column 0 floats",
		"1........":             "row 1: want 10 cells",
		".......... ?.........": "row 2: '?' is not a cell",
	} {
		_, err := ParseField(picture)
		require.ErrorContains(t, err, want)
	}
}

func FuzzParseField(f *testing.F) {
	f.Add("#.........\n#4.......9\n")
	f.Fuzz(func(t *testing.T, picture string) {
		if field, err := ParseField(picture); err == nil {
			again, err := ParseField(field.String())
			require.NoError(t, err)
			require.Equal(t, field, again)
		}
	})
}

func FuzzParseMove(f *testing.F) {
	for _, text := range []string{"3 1", "S", " 8\t3\r", "9 0", "0 4", "-1 0"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		move, err := ParseMove(text)
		require.Equal(t, err == nil, move.Valid())
		if err == nil {
			again, _ := ParseMove(move.String())
			require.Equal(t, move, again)
		}
	})
}
