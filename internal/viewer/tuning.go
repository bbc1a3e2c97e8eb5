package viewer

import (
	"bytes"
	_ "embed"
	"fmt"
	"html/template"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/plot/plotter"

	"rensa/internal/coach"
)

//go:embed tuning.html
var tuningPage string

// Tuning returns the report of a tuning run.
func Tuning(outcome coach.Outcome) ([]byte, error) {
	charts := []lineChart{progressChart(outcome), scaleChart(outcome)}
	for i := range outcome.Session.Params {
		charts = append(charts, pathChart(outcome, i))
	}
	figures := make([]figure, len(charts))
	for i, chart := range charts {
		var err error
		if figures[i], err = chart.figure(); err != nil {
			return nil, fmt.Errorf("cannot plot %s: %w", chart.title, err)
		}
	}
	layout, err := template.New("tuning").Parse(tuningPage)
	if err != nil {
		return nil, err
	}
	var page bytes.Buffer
	err = layout.Execute(&page, map[string]any{"Outcome": outcome, "Overview": figures[:2], "Paths": figures[2:]})
	return page.Bytes(), err
}

func progressChart(outcome coach.Outcome) lineChart {
	chart := lineChart{
		title: "Progress", xLabel: "generation", yLabel: "points a game", wide: true,
		caption: "The line is the mean score of a generation, and each dot is a candidate. Every generation has fresh sequences, so the line also moves by luck.",
	}
	if outcome.Session.Objective == coach.Strike {
		chart.yLabel = "links, less packs past the tenth"
	}
	for i, generation := range outcome.Result.Generations {
		x := float64(i + 1)
		chart.line = append(chart.line, plotter.XY{X: x, Y: stat.Mean(generation.Scores, nil)})
		for _, score := range generation.Scores {
			chart.dots = append(chart.dots, plotter.XY{X: x, Y: score})
		}
	}
	return chart
}

func scaleChart(outcome coach.Outcome) lineChart {
	before, after := outcome.Session.Start.Scale, outcome.Winner.Scale
	chart := lineChart{
		title: "The scale curve, before and after", xLabel: "turns since the last big chain", yLabel: "s", wide: true,
		caption: "Dashed is the start and solid the winner. The faster s falls, the sooner the player fires.",
	}
	const margin = 5
	for n := range slices.Max([]int{before.LateStart, before.LateEnd, after.LateStart, after.LateEnd}) + margin {
		chart.dashed = append(chart.dashed, plotter.XY{X: float64(n), Y: before.At(n)})
		chart.line = append(chart.line, plotter.XY{X: float64(n), Y: after.At(n)})
	}
	return chart
}

func pathChart(outcome coach.Outcome, index int) lineChart {
	param, generations := outcome.Session.Params[index], outcome.Result.Generations
	chart := lineChart{
		title: param.Name, xLabel: "generation",
		caption: fmt.Sprintf("From %v to %v.", param.Start, outcome.Result.Best[index]),
		line:    plotter.XYs{{Y: param.Start}},
		dashed:  plotter.XYs{{Y: param.Start}, {X: float64(len(generations)), Y: param.Start}},
	}
	for i, generation := range generations {
		x := float64(i + 1)
		chart.line = append(chart.line, plotter.XY{X: x, Y: generation.Centre[index]})
		for _, candidate := range generation.Candidates {
			chart.dots = append(chart.dots, plotter.XY{X: x, Y: candidate[index]})
		}
	}
	return chart
}
