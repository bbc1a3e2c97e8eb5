package search

import (
	"fmt"

	"rensa/board"
	"rensa/game"
)

// LeastSpoiler is the garbage under which a strike spoils nothing: not one row lands.
const LeastSpoiler = game.GarbageRow

// LargeStrike is the garbage from which a strike calls for an answer, or counts as one.
const LargeStrike = 25

// Strike is a line that ends with an attack. The zero value is none.
type Strike struct {
	Moves []board.Move
	game.Effect
	residue int64 // the score of the field that it leaves, if that was asked for
}

// Exists reports whether it is a strike at all.
func (s Strike) Exists() bool { return len(s.Moves) > 0 }

// Wait is the number of turns before it fires.
func (s Strike) Wait() int { return len(s.Moves) - 1 }

// Beats reports whether it sends more than another for its turn, or as much and leaves a better field.
func (s Strike) Beats(other *Strike) bool {
	return s.Exists() && (!other.Exists() || s.Garbage > other.Garbage || s.Garbage == other.Garbage && s.residue > other.residue)
}

// After is the strike once that many of its moves have been played.
func (s Strike) After(played int) Strike {
	s.Moves = s.Moves[min(played, len(s.Moves)):]
	return s
}

// From returns what the line achieves from a side that may not be the one it was
// found for: no strike, unless it ends with one and survives.
func (s Strike) From(side game.Side, packs []board.Pack, incoming Incoming) Strike {
	q := Query{Packs: packs, Incoming: incoming}
	still := Strike{Moves: s.Moves}
	for pack, move := range s.Moves {
		if pack >= len(packs) || !side.Legal(move) {
			return Strike{}
		}
		if still.Effect, _ = q.play(&side, pack, move); side.Field.ToppedOut() {
			return Strike{}
		}
	}
	switch {
	case still.Score == 0:
		return Strike{}
	case still.Effect == s.Effect:
		return s
	}
	return still
}

// Incoming is the strike as its target meets it, if it sends that much.
func (s Strike) Incoming(sent int) Incoming { return Incoming{s.Wait(), sent, game.Drain(s.Chain)} }

// Plan turns a strike into a plan, with the reason for choosing it.
func (s Strike) Plan(reason string) game.Plan {
	attack, when := fmt.Sprintf("%d links", s.Chain), "now"
	if s.Moves[s.Wait()] == board.Skill {
		attack = fmt.Sprintf("the skill on %d blocks", s.Blasted)
	}
	if wait := s.Wait(); wait > 0 {
		when = fmt.Sprintf("in %d", wait)
	}
	return game.Plan{Moves: s.Moves, Chain: s.Chain, Reason: fmt.Sprintf("%s: %s %s, %d garbage", reason, attack, when, s.Garbage)}
}

// WorthInLinks is the longest chain that sends no more garbage than the attack,
// which lets the skill compete with chains.
func WorthInLinks(effect game.Effect) int {
	links := effect.Chain
	for effect.Blasted > 0 && board.ChainGarbage(links+1) <= effect.Garbage {
		links++
	}
	return links
}

// Findings is what a search found.
type Findings struct {
	Strikes []Strike     // Strikes[d] is the strongest that fires with pack d
	Drafts  Drafts       // if the query asked for them
	Quiet   []board.Move // the best line that fires nothing, as deep as any goes
	Buried  bool         // every such line tops out within the depth
	Nodes   int
	Widest  int // the most fields expanded on one level
}

// Survival is the plan when no strike is worth making: the line that lasts
// longest, which may end with any strike at all.
func (f *Findings) Survival() game.Plan {
	for depth := len(f.Strikes) - 1; f.Buried && depth >= len(f.Quiet); depth-- {
		if f.Strikes[depth].Exists() {
			return f.Strikes[depth].Plan("survive")
		}
	}
	return game.Plan{Moves: f.Quiet, Reason: "build: no strike in sight"}
}
