package ai

import (
	"rensa/board"
	"rensa/game"
)

// watchForAmbush notes whether the opponent's trigger is raised. Racing such a
// player only makes the champion's own strike small, and its moves would show
// that it waits too late to build a longer one.
func (c *champion) watchForAmbush(p *position) {
	calm := p.Sides[0].Stock < game.GarbageRow && p.Sides[1].Stock < game.GarbageRow
	c.foe.noteTrigger(c.config.Champion.Ambush && calm && c.triggerIsRaised(p.Sides[1].Field))
}

// triggerIsRaised reports whether a drop that several rows of garbage have
// lifted would fire about as long a chain as any drop does now.
func (c *champion) triggerIsRaised(field board.Field) bool {
	const fewestRows, mostRows, fewestLinks = 4, 6, 3
	c.single.Reset()
	c.single.Add(field)
	links := func(lift int) int { return c.single.ProbeDrops(board.DropProbe{Lift: lift})[0].Chain }
	raised := 0
	for rows := fewestRows; rows <= mostRows; rows++ {
		raised = max(raised, links(rows))
	}
	return raised >= max(fewestLinks, links(0)-1)
}
