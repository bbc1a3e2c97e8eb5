package game

// Reason is why a game ended.
type Reason string

// The endings. Timeout, IllegalMove and Crash are forfeits.
const (
	TopOut      Reason = "top-out"
	Timeout     Reason = "timeout"
	IllegalMove Reason = "illegal-move"
	Crash       Reason = "crash"
	TurnLimit   Reason = "turn-limit"
)

// Draw is the Winner of a drawn game.
const Draw = -1

// Result is how a game ended.
type Result struct {
	Winner int // 0, 1 or Draw
	Reason Reason
}

// Result reports whether the last turn ended the game, and how. Where scores
// decide, that turn's points count.
func (s *State) Result() (result Result, over bool) {
	out := [2]bool{s.Sides[0].Field.ToppedOut(), s.Sides[1].Field.ToppedOut()}
	switch {
	case out[0] && out[1]:
		return Result{s.leader(), TopOut}, true
	case out[0]:
		return Result{1, TopOut}, true
	case out[1]:
		return Result{0, TopOut}, true
	case s.Turn >= MaxTurns:
		return Result{s.leader(), TurnLimit}, true
	}
	return Result{}, false
}

// Forfeit judges a turn before its moves resolve. A side's fault is "" if it
// gave a legal move in time. Scores decide between two timeouts; any other two
// faults draw, with the first side's as the reason.
func (s *State) Forfeit(faults [2]Reason) (result Result, over bool) {
	switch {
	case faults[0] == "" && faults[1] == "":
		return Result{}, false
	case faults[1] == "":
		return Result{1, faults[0]}, true
	case faults[0] == "":
		return Result{0, faults[1]}, true
	case faults[0] == Timeout && faults[1] == Timeout:
		return Result{s.leader(), Timeout}, true
	}
	return Result{Draw, faults[0]}, true
}

func (s *State) leader() int {
	switch {
	case s.Sides[0].Score > s.Sides[1].Score:
		return 0
	case s.Sides[0].Score < s.Sides[1].Score:
		return 1
	}
	return Draw
}
