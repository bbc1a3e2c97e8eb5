package main

import (
	"fmt"
	"io"
	"path/filepath"

	"rensa/internal/files"
	"rensa/internal/puzzles/geektetris"
	"rensa/internal/puzzles/hatetris"
	"rensa/internal/viewer"
)

func (r *viewRequest) hatetrisPage(input io.Reader) ([]byte, error) {
	enemy, err := hatetris.ParseEnemy(r.enemy)
	if err != nil {
		return nil, err
	}
	text, err := files.ReadAllText(input, r.path, hatetris.MaxReplayBytes)
	if err != nil {
		return nil, err
	}
	played, err := hatetris.Replay(string(text), enemy)
	if err != nil {
		return nil, fmt.Errorf("%s is no journal, transcript or Geek Tetris record, nor a HATETRIS replay: %w", r.path, err)
	}
	well := viewer.Well{
		Title:      "HATETRIS",
		Source:     fmt.Sprintf("%s, against the enemy %s", filepath.Base(r.path), enemy),
		ScoreName:  "Lines",
		DeadlyRows: hatetris.BarRows,
		Ending:     "the replay stops early",
	}
	if played.Over() {
		well.Ending = "a piece locked above the bar"
	}
	for _, step := range played.Steps {
		lock := viewer.Lock{Piece: step.Piece, Cleared: step.Cleared, Score: step.Lines}
		for _, cell := range step.Cells {
			lock.Cells = append(lock.Cells, [2]int{cell.Column, cell.Row})
		}
		well.Locks = append(well.Locks, lock)
	}
	return viewer.WellPage(well)
}

func (r *viewRequest) geekPage(input io.Reader) ([]byte, error) {
	text, err := files.ReadAllText(input, r.path, geektetris.MaxRecordBytes)
	if err != nil {
		return nil, err
	}
	played, err := geektetris.Replay(string(text))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", r.path, err)
	}
	well := viewer.Well{
		Title:      "Geek Tetris",
		Source:     filepath.Base(r.path),
		ScoreName:  "Score",
		DeadlyRows: 1,
		Ending:     string(played.Ending),
	}
	for _, step := range played.Steps {
		lock := viewer.Lock{Piece: step.Piece.String(), Cleared: step.Cleared, Score: step.Score}
		for _, cell := range step.Cells {
			lock.Cells = append(lock.Cells, [2]int{cell.X, cell.Y})
		}
		well.Locks = append(well.Locks, lock)
	}
	return viewer.WellPage(well)
}
