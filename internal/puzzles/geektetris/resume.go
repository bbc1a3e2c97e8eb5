package geektetris

import (
	"errors"
	"fmt"
	"slices"

	"rensa/internal/beam"
)

// rescue is what a search does when its whole beam has died, as a narrow one
// does: it goes back and replays the stretch wider, keeping the stack low.
// Each further death in that stretch doubles both the distance and the width.
type rescue struct {
	Until  int // the piece from which play is normal again
	Deaths int
}

const mostDeaths = 12

func (r rescue) covers(played int) bool { return played < r.Until }
func (r rescue) distance() int          { return 4 << r.Deaths }
func (r rescue) width() int             { return 8 << r.Deaths }

func cautiousWorth() (worth [buckets]int) {
	const cellCost = 4 * point
	for bucket := range worth {
		worth[bucket] = -bucket * Columns * cellCost
	}
	return worth
}

func (s *search) goBack() error {
	played := s.played()
	if !s.rescue.covers(played) {
		s.rescue.Deaths = 0
	}
	if s.rescue.Deaths == mostDeaths {
		return fmt.Errorf("found no way past piece %d", played+1)
	}
	s.rescue = rescue{Until: max(s.rescue.Until, played+2), Deaths: s.rescue.Deaths + 1}
	kept := s.history.Path(s.best())[:max(0, played-s.rescue.distance())]
	root := node{board: emptyBoard()}
	for n, mv := range kept {
		root.place(s.pieces[n].footprint(move(mv)), true)
	}
	if len(kept) > 0 {
		root.cost = int32(s.level(len(kept) - 1).cost(&root.board))
	}
	s.nodes, s.history = append(s.nodes[:0], root), beam.History{Trunk: kept}
	return nil
}

const snapshotVersion = 1

// snapshot is what a checkpoint stores. It holds moves and no boards, so
// nothing is taken on trust: restoring plays them again.
type snapshot struct {
	History beam.History
	Rescue  rescue
}

func (s *search) snapshot() snapshot {
	s.history.Prune()
	return snapshot{s.history, s.rescue}
}

func (s *search) restore(saved snapshot) error {
	if saved.History.Depth() > len(s.pieces) || saved.Rescue.Deaths < 0 || saved.Rescue.Deaths > mostDeaths {
		return errors.New("a count is out of range")
	}
	levels := make([][]beam.Link, 0, saved.History.Depth())
	for _, mv := range saved.History.Trunk {
		levels = append(levels, []beam.Link{{Move: mv}})
	}
	nodes := []node{{board: emptyBoard()}}
	for n, links := range append(levels, saved.History.Levels...) {
		var ok bool
		if nodes, ok = s.replayLevel(n, nodes, links); !ok {
			return fmt.Errorf("an impossible move of piece %d", n+1)
		}
	}
	s.nodes, s.history, s.rescue = nodes, saved.History, saved.Rescue
	return nil
}

func (s *search) replayLevel(n int, parents []node, links []beam.Link) (children []node, ok bool) {
	l := s.level(n)
	children = make([]node, len(links))
	var legal []move
	for i, link := range links {
		if link.Parent < 0 || int(link.Parent) >= len(parents) {
			return nil, false
		}
		children[i] = parents[link.Parent]
		if legal = s.pieces[n].moves(legal[:0], &children[i].board, s.grounded); !slices.Contains(legal, move(link.Move)) {
			return nil, false
		}
		l.play(&children[i], move(link.Move))
	}
	return children, len(children) > 0
}
