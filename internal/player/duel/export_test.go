package duel

// Answer is the garbage of the strike that the opponent is taken to answer the line with.
func (v *Verdict) Answer() int { return v.Meetings[len(v.Meetings)-1].stances[foe].course.Garbage }
