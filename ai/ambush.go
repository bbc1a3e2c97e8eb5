package ai

import (
	"rensa/board"
	"rensa/game"
)

// ambushShowsBy is the turn by which a raised trigger has usually been seen.
const ambushShowsBy = 8

// The rows of garbage for which a trigger is raised.
const fewestLiftRows, mostLiftRows = 4, 6

// watchForAmbush notes whether the opponent's trigger is raised. Racing such a
// player only makes the champion's own strike small, and its moves would show
// that it waits too late to build a longer one. Once it has struck, the sign
// means nothing: what a chain leaves often raises the next trigger.
func (c *champion) watchForAmbush(p *position) {
	calm := p.Sides[0].Stock < game.GarbageRow && p.Sides[1].Stock < game.GarbageRow
	c.foe.noteTrigger(c.config.Champion.Ambush && calm && !c.foe.struck && c.triggerIsRaised(p.Sides[1].Field))
	c.foe.early = c.foe.early || c.foe.ambushes() && p.Turn <= ambushShowsBy+1
}

// triggerIsRaised reports whether a drop that several rows of garbage have
// lifted would fire about as long a chain as any drop does now.
func (c *champion) triggerIsRaised(field board.Field) bool {
	const fewestLinks = 3
	return c.linksWhenLifted(field, fewestLiftRows, mostLiftRows) >= max(fewestLinks, c.linksWhenLifted(field, 0, 0)-1)
}

// gainWhenLifted is the links that those rows add to the longest chain of one digit.
func (c *champion) gainWhenLifted(field board.Field) int {
	return c.linksWhenLifted(field, fewestLiftRows, mostLiftRows) - c.linksWhenLifted(field, 0, 0)
}

// linksWhenLifted is the longest chain that one digit fires if it stops that many rows above its column.
func (c *champion) linksWhenLifted(field board.Field, fewestRows, mostRows int) (links int) {
	c.single.Reset()
	c.single.Add(field)
	for rows := fewestRows; rows <= mostRows; rows++ {
		links = max(links, c.single.ProbeDrops(board.DropProbe{Lift: rows})[0].Chain)
	}
	return links
}
