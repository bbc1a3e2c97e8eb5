package geektetris

import (
	"cmp"
	"context"
	"errors"
	"math/bits"
	"slices"
)

// The weights of Islam El-Ashi's El-Tetris, in billionths.
const (
	landingHeightWeight     = -4_500_158_825
	rowsClearedWeight       = 3_418_126_810
	rowTransitionsWeight    = -3_217_888_287
	columnTransitionsWeight = -9_348_695_305
	holesWeight             = -7_899_265_427
	wellSumsWeight          = -3_385_597_225
)

const (
	saveInterval = 50       // pieces between saved states
	topThreshold = Rows - 1 // the threshold with which each stretch is first tried
	goodMoves    = 3        // a clear is put off only for a move ranked this high
)

// savedState is the start of a stretch of pieces.
type savedState struct {
	node
	threshold int // clears are put off while the stack is lower than this
}

// ElTetris plays greedily by El-Tetris's evaluation, but puts off clears while
// the stack is under a threshold. After a death it goes back to the last saved
// state with a lower threshold, and to the one before when none is left.
func ElTetris(ctx context.Context) (Solution, error) {
	moves := make([]move, Pieces)
	saves := []savedState{{node: node{board: emptyBoard()}, threshold: topThreshold}}
	for ctx.Err() == nil {
		first := (len(saves) - 1) * saveInterval
		state := saves[len(saves)-1]
		if first == Pieces {
			return writeDown(moves, int(state.score))
		}
		if state.play(first, moves[first:first+saveInterval]) {
			state.threshold = topThreshold
			saves = append(saves, state)
			continue
		}
		for saves[len(saves)-1].threshold == 0 {
			if saves = saves[:len(saves)-1]; len(saves) == 0 {
				return Solution{}, errors.New("El-Tetris dies at every threshold")
			}
		}
		saves[len(saves)-1].threshold--
	}
	return Solution{}, context.Cause(ctx)
}

// play fills moves with those of the pieces from first on, unless it dies.
func (s *savedState) play(first int, moves []move) (alive bool) {
	for i := range moves {
		p := sequence()[first+i]
		if moves[i], alive = chooseElTetris(&s.board, p, s.threshold); !alive {
			return false
		}
		s.place(p.footprint(moves[i]), first+i+1 < Pieces)
	}
	return true
}

func chooseElTetris(b *board, p piece, threshold int) (chosen move, alive bool) {
	type option struct {
		move   move
		value  int64
		clears bool
	}
	var options []option
	for _, mv := range p.moves(nil, b, true) {
		after, f := *b, p.footprint(mv)
		cleared := after.lock(f)
		options = append(options, option{mv, elTetrisValue(&after, f, cleared), cleared > 0})
	}
	if len(options) == 0 {
		return 0, false
	}
	slices.SortStableFunc(options, func(a, b option) int { return cmp.Compare(b.value, a.value) })
	if b.height() < threshold {
		for _, o := range options[:min(goodMoves, len(options))] {
			if !o.clears {
				return o.move, true
			}
		}
	}
	return options[0].move, true
}

func elTetrisValue(after *board, landed footprint, cleared int) int64 {
	// The landing height is that of the piece's middle, so it counts in halves.
	extraRows := (bits.Len64(landed.cells) - 1) / laneBits
	halfHeight := 2*(Rows-1-landed.top) - extraRows
	f := elTetrisFeaturesOf(after)
	return landingHeightWeight*int64(halfHeight)/2 +
		rowsClearedWeight*int64(cleared) +
		rowTransitionsWeight*int64(f.rowTransitions) +
		columnTransitionsWeight*int64(f.columnTransitions) +
		holesWeight*int64(f.holes) +
		wellSumsWeight*int64(f.wellSums)
}

type elTetrisFeatures struct{ rowTransitions, columnTransitions, holes, wellSums int }

// elTetrisFeaturesOf takes the walls and the floor to be occupied.
func elTetrisFeaturesOf(b *board) (f elTetrisFeatures) {
	var shade uint16
	for y := 1; y < Rows; y++ {
		row := b.row(y)
		leftFilled, rightFilled := row<<1|1, row>>1|1<<(Columns-1)
		f.rowTransitions += bits.OnesCount16(leftFilled ^ (row | 1<<Columns))
		f.columnTransitions += bits.OnesCount16(row ^ b.row(y+1))
		shade |= row
		f.holes += bits.OnesCount16(shade ^ row)
		// Each cell of a well counts itself and the empty cells straight under it.
		for wells, below := leftFilled&rightFilled&^row, y+1; wells != 0; below++ {
			f.wellSums += bits.OnesCount16(wells)
			wells &^= b.row(below)
		}
	}
	return f
}
