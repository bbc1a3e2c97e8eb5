package league

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"reflect"
	"slices"

	"rensa/internal/files"
	"rensa/internal/player/odds"
	"rensa/internal/store"
)

// JudgementName is the file in a league's folder that holds its best generation.
const JudgementName = "judgement.json"

func (l *league) output() store.Output {
	isOwn := func(old []byte) bool {
		var written odds.Judgement
		return json.Unmarshal(old, &written) == nil &&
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
		text, err := files.JSONLine(l.report.Judgement)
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
