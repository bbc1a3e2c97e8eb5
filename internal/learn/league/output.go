package league

import (
	"encoding/json"
	"maps"
	"math"
	"path/filepath"
	"reflect"
	"slices"

	"rensa/internal/files"
	"rensa/internal/learn/duel"
	"rensa/internal/player/odds"
	"rensa/internal/store"
)

// JudgementName is the file in a league's folder that holds its best generation.
const JudgementName = "judgement.json"

func (l *league) output() store.Output {
	isOwn := func(old []byte) bool {
		var written odds.Judgement
		err := json.Unmarshal(old, &written)
		written.Correction = nil
		return err == nil &&
			slices.ContainsFunc(slices.Collect(maps.Values(l.journal.fits)), func(fit *odds.Judgement) bool { return reflect.DeepEqual(fit, &written) })
	}
	out := store.Output{Path: filepath.Join(l.Dir, JudgementName), Force: l.Force, Replaceable: isOwn}
	for _, partner := range l.Partners {
		out.Inputs = append(out.Inputs, partner.Inputs()...)
	}
	return out
}

// publish writes the best judgement, unless the journal holds later generations, whose best is there already.
func (l *league) publish() error {
	if next := len(l.report.Generations); l.report.Best > 0 && (l.journal.fits[next] == nil || next > l.Generations) {
		best := *l.report.Judgement
		best.Correction = correctionOf(&l.report.Calibration)
		text, err := files.JSONLine(best)
		if err == nil {
			err = l.output().Write(text)
		}
		if err != nil {
			return err
		}
	}
	if l.OnGeneration == nil {
		return nil
	}
	return l.OnGeneration(&l.report)
}

// correctionOf has a point for each tenth with enough positions, and never falls.
func correctionOf(calibration *duel.Calibration) (correction odds.Correction) {
	const enough, grain = 300, 1000
	rounded := func(chance float64) float64 { return math.Round(chance*grain) / grain }
	var last odds.Point
	for _, tenth := range calibration.Tenths {
		if point := (odds.Point{Estimate: rounded(tenth.Chance), Won: max(rounded(tenth.Won), last.Won)}); tenth.Positions >= enough && point.Estimate > last.Estimate {
			correction, last = append(correction, point), point
		}
	}
	return correction
}
