package hatetris

import (
	"fmt"
	"math/bits"

	"rensa/internal/beam"
)

// terms is what the article's evaluation measures in a well.
type terms struct {
	holes          int // empty cells under a filled one
	enclosedHoles  int // holes cut off from the sky, but for those that an S or Z would fill
	enclosedRows   int // rows that have an enclosed hole
	liveDepth      int // rows from the bar down to the lowest empty cell that is not enclosed
	clearingPieces int // how many of the seven can clear a line
}

// Article is the evaluation of knewjade, as David and Felipe weighted it, less
// their graph term. Each weight is a cost: lower totals are better.
type Article struct {
	Holes          float64 `toml:"holes" json:"holes"`
	EnclosedHoles  float64 `toml:"enclosed_holes" json:"enclosed_holes"`
	EnclosedRows   float64 `toml:"enclosed_rows" json:"enclosed_rows"`
	LiveDepth      float64 `toml:"live_depth" json:"live_depth"`
	ClearingPieces float64 `toml:"clearing_pieces" json:"clearing_pieces"`
	Lines          float64 `toml:"lines" json:"lines"`
}

// PublishedArticle has the weights of the 86-line record.
var PublishedArticle = Article{
	Holes: 11.2106, EnclosedHoles: 83.7646, EnclosedRows: 83.7646,
	LiveDepth: -83.7646, ClearingPieces: -83.7646, Lines: -332.2211,
}

func (a Article) String() string {
	return fmt.Sprint("article ", []float64{a.Holes, a.EnclosedHoles, a.EnclosedRows, a.LiveDepth, a.ClearingPieces, a.Lines})
}

func (a Article) score(w *well, lines int32) int64 {
	// Whole numbers make the sum the same on every CPU.
	cost := func(weight float64, count int) int64 { return int64(weight*1e4) * int64(count) }
	t := measure(w)
	total := cost(a.Holes, t.holes) + cost(a.EnclosedHoles, t.enclosedHoles) + cost(a.EnclosedRows, t.enclosedRows) +
		cost(a.LiveDepth, t.liveDepth) + cost(a.ClearingPieces, t.clearingPieces) + cost(a.Lines, int(lines))
	// So few terms tie often, and the first parents would win every time. Stored tuning
	// journals hold the results of this very lot, so it cannot be the well's usual hash.
	const lotBits = 14
	lot := beam.Mix(beam.Mix(beam.Mix(beam.Mix(w.word(0))+w.word(4))+w.word(8))+w.word(12)) >> (64 - lotBits)
	return -(total<<lotBits + int64(lot))
}

func measure(w *well) (t terms) {
	height := w.height()
	open := w.openCells(height)
	var sealed well
	for y := range height {
		sealed[y] = fullRow &^ w[y] &^ open[y]
	}
	fillable := sealed.underSOrZ(height)
	t.holes, t.liveDepth = w.holes(height), safeRows-height
	nearlyFull := false
	for y := height - 1; y >= 0; y-- {
		if enclosed := sealed[y] &^ fillable[y]; enclosed != 0 {
			t.enclosedHoles += bits.OnesCount16(enclosed)
			t.enclosedRows++
		}
		if open[y]|fillable[y] != 0 {
			t.liveDepth = safeRows - y
		}
		nearlyFull = nearlyFull || sealed[y] == 0 && bits.OnesCount16(open[y]) <= boxSize
	}
	if nearlyFull {
		t.clearingPieces = w.clearingPieces()
	}
	return t
}

// openCells returns the empty cells of the stack that are joined to the sky.
func (w *well) openCells(height int) (open well) {
	for grew := true; grew; {
		grew = false
		above := uint16(fullRow)
		for y := height - 1; y >= 0; y-- {
			free := fullRow &^ w[y]
			open[y] = spread((open[y]|above)&free, free)
			above = open[y]
		}
		for y := 1; y < height; y++ {
			if risen := open[y-1] &^ w[y] &^ open[y]; risen != 0 {
				open[y] |= risen
				grew = true
			}
		}
	}
	return open
}

// underSOrZ returns those of the cells that lie in an S or Z made of them.
func (w *well) underSOrZ(height int) (covered well) {
	for y := range height - 1 {
		low, high, third := w[y], w[y+1], w.row(y+2)
		// Each mask has the left cells of a shape's box.
		flatS, flatZ := low&(low>>1)&(high>>1)&(high>>2), (low>>1)&(low>>2)&high&(high>>1)
		tallS, tallZ := (low>>1)&high&(high>>1)&third, low&high&(high>>1)&(third>>1)
		covered[y] |= flatS | flatS<<1 | flatZ<<1 | flatZ<<2 | tallS<<1 | tallZ
		covered[y+1] |= flatS<<1 | flatS<<2 | flatZ | flatZ<<1 | (tallS | tallZ) | (tallS|tallZ)<<1
		if tallS|tallZ != 0 {
			covered[y+2] |= tallS | tallZ<<1
		}
	}
	return covered
}

func (w *well) clearingPieces() (count int) {
	var s shaft
	s.load(w)
	for p := range pieceCount {
		if s.canClear(p) {
			count++
		}
	}
	return count
}
