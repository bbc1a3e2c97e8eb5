package ai

import (
	"cmp"
	"slices"

	"rensa/game"
)

// appealing returns its own strikes that are worth their blocks and fire within
// that many turns, the most appealing first.
func (c *champion) appealing(p *position, within int) []strike {
	least := c.leastWorthFiring(p)
	strikes := slices.DeleteFunc(c.books[0].records(), func(s strike) bool {
		return s.wait() > within || s.Garbage <= least
	})
	appealByWait := make([]float64, len(c.books[0]))
	for _, s := range strikes {
		appealByWait[s.wait()] = c.appeal(p, s)
	}
	slices.SortStableFunc(strikes, func(a, b strike) int { return cmp.Compare(appealByWait[b.wait()], appealByWait[a.wait()]) })
	return strikes
}

// leastWorthFiring is the garbage that a planned strike must exceed. A few rows
// do not stop an opponent with a clean field, who keeps its blocks and answers
// with a longer chain before the next strike is ready. A pile that is made for
// the quickest strike also grows badly if the opponent turns out to wait. A
// farmer's blast works under garbage, so only a strike that fills its field stops it.
func (c *champion) leastWorthFiring(p *position) int {
	const fillsAField = 130
	config := &c.config.Champion
	clean := burden(p.Sides[1]) < 2*game.GarbageRow && p.Sides[0].Stock < game.GarbageRow
	switch {
	case clean && c.readsSkill() && c.books[0].firstOver(fillsAField).exists():
		return max(config.StrikeCost, fillsAField)
	case clean && p.Turn < ambushShowsBy && c.books[0].firstOver(config.BlindCost).exists():
		return max(config.StrikeCost, config.OpeningCost, config.BlindCost)
	case clean && c.books[0].firstOver(config.OpeningCost).exists():
		return max(config.StrikeCost, config.OpeningCost)
	}
	return config.StrikeCost
}

func (c *champion) goal(p *position) strike {
	if strikes := c.appealing(p, MaxDepth); len(strikes) > 0 {
		return strikes[0]
	}
	return strike{}
}

// appeal weighs a strike against the wait for it, with no search. Garbage
// beyond what decides the game adds nothing, and waiting for it is a risk.
func (c *champion) appeal(p *position, s strike) float64 {
	config, own, foe := &c.config.Champion, &p.Sides[0], &p.Sides[1]
	const decisive = 110
	_, landed := foe.Field.Count()
	garbage := min(s.Garbage, max(decisive-landed-foe.Stock, 2*config.StrikeCost)+own.Stock)
	if !c.races() {
		return float64(garbage-config.StrikeCost) * power(config.Patience, s.wait())
	}
	const unseenWait, unseenGarbage = usualDepth + 1, 30
	// Half the lead, since a whole one would flatten the outlooks and hide the race.
	lead, mine := float64((burden(*foe)-burden(*own))/2), shot{s.wait(), float64(garbage), own.Stock}
	value := (1 - p.forecast.before(MaxDepth)) * outlookOf(lead+config.race(mine, shot{unseenWait, unseenGarbage, foe.Stock}))
	for _, t := range p.forecast {
		// A narrow search finds less than the opponent's own, the more so the further it looks.
		const missedPerTurn, seenTurns, mostTurns = 1.05, 2, 6
		theirs := shot{t.wait(), float64(t.Garbage) * power(missedPerTurn, min(t.wait()-seenTurns, mostTurns)), foe.Stock}
		value = float64(value) + float64(t.chance*outlookOf(lead+config.race(mine, theirs)))
	}
	return value
}

// races reports whether the opponent's timing decides the champion's own.
func (c *champion) races() bool {
	return c.config.Champion.Race && c.config.Champion.Read && !c.foe.waits() && !c.readsSkill()
}

// shot is a strike in outline, by a side that is owed stock.
type shot struct {
	wait    int
	garbage float64
	stock   int
}

// race is the lead, in garbage, that a has after both shots. Each row that the
// earlier one lands buries more of the later one's chain, and a shot that is
// much later may find that the first side has struck again.
func (c *ChampionConfig) race(a, b shot) float64 {
	if a.wait > b.wait {
		return -c.race(b, a)
	}
	unlanded := func(stock int) int { return max(stock-(a.wait+1)*game.GarbageRow, stock%game.GarbageRow) }
	rows := max(int(a.garbage)-unlanded(a.stock)+unlanded(b.stock), 0) / game.GarbageRow
	kept := [...]float64{1, 1, 0.73, 0.34, 0.17, 0.09}
	const soonestReload, keptPerLateTurn = 7, 0.7
	const rowsThatHurt, garbagePerOutlook = 3, 80
	if a.wait < b.wait {
		b.garbage *= kept[min(rows, len(kept)-1)] * power(keptPerLateTurn, b.wait-a.wait-soonestReload)
		if rows >= rowsThatHurt {
			a.garbage += float64(garbagePerOutlook * c.Initiative)
		}
	}
	return a.garbage - float64(b.garbage) + float64(c.Tempo*float64(b.wait-a.wait))
}
