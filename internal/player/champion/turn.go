package champion

import (
	"fmt"
	"slices"

	"rensa/game"
	"rensa/internal/player/duel"
	"rensa/internal/player/opponent"
	"rensa/internal/player/search"
)

// turn is the work on one move.
type turn struct {
	*Player
	at     *search.Position
	foe    opponent.Reading
	drafts map[search.Incoming]search.Drafts // by assumption
	found  search.Findings                   // by the farthest search of its own field
}

// fight reads the opponent, scouts its own field, and chooses. A line that is chosen
// before it, or the answer to it, has had a wide search gets that, and must then be chosen again.
func (t *turn) fight() game.Plan {
	t.foe = t.reader.Read(t.at)
	t.diary.NoteReading(&t.foe)
	t.scout()
	judge := duel.New(t.at, &t.foe, &t.params.Duel)
	if now := t.lines.find(unbraced, 0); now != nil && t.params.Kill && judge.Kills(now.Strike) {
		return now.Plan("kill")
	}
	const mostAims = 2
	for aims := 0; ; {
		lines := t.choices()
		if len(lines) == 0 {
			return t.alone()
		}
		verdict := judge.Choose(lines)
		t.diary.NoteVerdict(&verdict)
		if judge.Verify(&verdict) {
			continue
		}
		if aims++; aims > mostAims || !t.aim(verdict.Line) {
			plan := verdict.Plan(t.motive(verdict.Line))
			plan.Reason += fmt.Sprintf(" (%.0f%% to win)", 100*verdict.Chance)
			return plan
		}
	}
}

// choices are the lines to choose from. Once one has had its wide search, another pays for needing its own.
func (t *turn) choices() (lines []duel.Line) {
	entries := t.lines.worthWeighing()
	invested := slices.ContainsFunc(entries, func(e entry) bool { return 2*e.effort > effortFor(e.Wait()) })
	for _, e := range entries {
		if e.braced != unbraced && !t.foe.Forecast.At(e.braced.Wait).Exists() {
			continue // its short horizon would only hide the threats that there are
		}
		line := duel.Line{Strike: e.Strike, Braced: e.braced, Raw: max(effortFor(e.Wait())-e.effort, 0)}
		if line.Bias = t.params.Taste.For(line) + t.diary.Whim(line); invested {
			line.Bias -= float64(t.params.Price * line.Raw)
		}
		lines = append(lines, line)
	}
	return lines
}

func (t *turn) motive(line duel.Line) string {
	switch {
	case line.IsBraced():
		return "brace"
	case t.at.Sides[0].Stock >= game.GarbageRow:
		return "counter"
	case line.Wait() == 0:
		return "strike"
	}
	return "build"
}

// hurry decides with one search, and no regard to the opponent.
func (t *turn) hurry() game.Plan {
	goal := t.lines.book(unbraced).Goal()
	q, share := t.query(unbraced, t.at.Beam.Depth, goal), t.params.Survey
	if fresh, _ := t.at.Upset(0); !fresh && goal.Exists() {
		q.Depth, share = min(q.Depth, len(goal.Moves)+search.Beyond), search.OrdinaryShare/2
	}
	t.found = t.learn(q, share)
	return t.alone()
}

// alone heads for a strike that is worth its blocks. Without one it keeps building, or digs itself out.
func (t *turn) alone() game.Plan {
	switch goal := t.lines.book(unbraced).Goal(); {
	case goal.Garbage > 3*game.GarbageRow:
		return goal.Plan("build")
	case goal.Exists() && (t.found.Buried || search.Crowded(&t.at.Sides[0])):
		return goal.Plan("dig")
	}
	return t.found.Survival()
}
