package hatetris

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// flaw is why a code is not of some format.
type flaw struct {
	index   int // of the character at fault
	cause   string
	padding bool // every character was of the format
}

func foreign(index int, format string) *flaw {
	return &flaw{index: index, cause: "is not a " + format + " character"}
}

// decode reads the first of the game's four formats that fits. Unlike the
// game, it lets a code be wrapped over several lines.
func decode(text string) ([]move, error) {
	code, offsets := unwrap(text)
	ascii := len(string(code)) == len(code)
	var furthest *flaw
	for _, read := range []func([]rune) ([]move, *flaw){readRaw, readHex, readBase65536, readBase2048} {
		moves, f := read(code)
		if f == nil {
			return moves, nil
		}
		// Letters are Base2048 too, but letters alone are a mistyped raw or hex code.
		if furthest == nil || f.index > furthest.index && (!ascii || !f.padding) {
			furthest = f
		}
	}
	before := text[:offsets[furthest.index]]
	line := strings.Count(before, "\n") + 1
	column := utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]) + 1
	r := code[furthest.index]
	return nil, fmt.Errorf("line %d, character %d: %q (%U) %s", line, column, r, r, furthest.cause)
}

// unwrap drops the white space around each line, and returns the characters
// left with their byte offsets.
func unwrap(text string) (code []rune, offsets []int) {
	start := 0
	for line := range strings.Lines(text) {
		body := strings.TrimLeftFunc(line, unicode.IsSpace)
		for i, r := range strings.TrimRightFunc(body, unicode.IsSpace) {
			code, offsets = append(code, r), append(offsets, start+len(line)-len(body)+i)
		}
		start += len(line)
	}
	return code, offsets
}

func readRaw(code []rune) (moves []move, _ *flaw) {
	for i, r := range code {
		m := strings.IndexRune("LRDU", r)
		if m < 0 {
			return nil, &flaw{index: i, cause: "does not fit a raw, hex, Base65536 or Base2048 replay"}
		}
		moves = append(moves, move(m))
	}
	return moves, nil
}

func readHex(code []rune) (moves []move, _ *flaw) {
	for i, r := range code {
		if digit := strings.IndexRune("0123456789ABCDEF", r); digit >= 0 {
			moves = append(moves, move(digit/4), move(digit%4))
		} else if !unicode.IsSpace(r) && r != '#' {
			return nil, foreign(i, "hex")
		}
	}
	return moves, nil
}

// readChar returns the index of code[i], and whether it is a tail character.
func (r *repertoire) readChar(code []rune, i int) (index int, tail bool, _ *flaw) {
	if index, ok := r.index(code[i]); ok {
		return index, false, nil
	}
	if code[i] < r.tail.first || code[i] > r.tail.last {
		return 0, false, foreign(i, r.name)
	}
	if i != len(code)-1 {
		return 0, false, &flaw{index: i, cause: "may only come last in " + r.name}
	}
	return int(code[i] - r.tail.first), true, nil
}

func readBase65536(code []rune) (moves []move, _ *flaw) {
	for i := range code {
		index, tail, f := base65536.readChar(code, i)
		if f != nil {
			return nil, f
		}
		moves = appendRuns(moves, byte(index))
		if !tail {
			moves = appendRuns(moves, byte(index>>8))
		}
	}
	return moves, nil
}

const (
	charBits = 11 // of a Base2048 character
	tailBits = 3
)

func readBase2048(code []rune) (moves []move, _ *flaw) {
	pending, count := 0, 0
	for i := range code {
		index, tail, f := base2048.readChar(code, i)
		if f != nil {
			return nil, f
		}
		width := charBits
		if tail {
			width = tailBits
		}
		for pending, count = pending<<width|index, count+width; count >= 8; count -= 8 {
			moves = appendRuns(moves, byte(pending>>(count-8)))
		}
		pending &= 1<<count - 1
	}
	if pending != 1<<count-1 {
		return nil, &flaw{index: len(code) - 1, cause: "cannot end a Base2048 code: is it cut short?", padding: true}
	}
	return moves, nil
}

// appendRuns expands a byte: two nibbles, each a move and its count less one.
func appendRuns(moves []move, b byte) []move {
	for _, nibble := range [...]byte{b >> 4, b & 15} {
		for range nibble%4 + 1 {
			moves = append(moves, move(nibble/4))
		}
	}
	return moves
}

// encode writes moves in Base2048, as the game does.
func encode(moves []move) string {
	var nibbles []int
	for len(moves) > 0 {
		run := 1
		for run < min(4, len(moves)) && moves[run] == moves[0] {
			run++
		}
		nibbles, moves = append(nibbles, 4*int(moves[0])+run-1), moves[run:]
	}
	if len(nibbles)%2 == 1 {
		nibbles = append(nibbles, 0)
	}
	var code []rune
	pending, count := 0, 0
	for _, nibble := range nibbles {
		if pending, count = pending<<4|nibble, count+4; count >= charBits {
			count -= charBits
			code = append(code, base2048.char(pending>>count))
			pending &= 1<<count - 1
		}
	}
	filledTo := func(width int) int { return (pending+1)<<(width-count) - 1 }
	switch {
	case count > tailBits:
		code = append(code, base2048.char(filledTo(charBits)))
	case count > 0:
		code = append(code, base2048.tail.first+rune(filledTo(tailBits)))
	}
	return string(code)
}
