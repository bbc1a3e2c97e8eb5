package viewer

import (
	"bytes"
	"encoding/base64"
	"html/template"
	"image/color"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"
)

// The series differ in shape as well as colour, for the colour-blind.
var (
	lineStyle   = draw.LineStyle{Color: color.RGBA{0x00, 0x72, 0xb2, 0xff}, Width: 2}
	dashedStyle = draw.LineStyle{Color: color.RGBA{0xd5, 0x5e, 0x00, 0xff}, Width: 1.5, Dashes: []vg.Length{5, 3}}
	dotStyle    = draw.GlyphStyle{Color: color.Gray{0xb8}, Radius: 1.3, Shape: draw.CircleGlyph{}}
	gridColour  = color.Gray{0xe8}
)

// lineChart is a plot of a tuning report.
type lineChart struct {
	title, caption     string
	xLabel, yLabel     string
	wide               bool
	line, dashed, dots plotter.XYs
}

// figure is a chart as the page holds it.
type figure struct {
	Title, Caption string
	Image          template.URL
}

func (c lineChart) figure() (figure, error) {
	p := plot.New()
	p.X.Label.Text, p.Y.Label.Text = c.xLabel, c.yLabel
	p.X.Tick.Marker, p.Y.Tick.Marker = plot.TickerFunc(wholeTicks), plot.TickerFunc(exactTicks)
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font = font.From(sansSerif, 10)
		axis.Tick.Label.Font = font.From(sansSerif, 9)
	}
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = nil, gridColour
	p.Add(grid,
		&plotter.Scatter{XYs: thinned(c.dots), GlyphStyle: dotStyle},
		&plotter.Line{XYs: c.dashed, LineStyle: dashedStyle},
		&plotter.Line{XYs: c.line, LineStyle: lineStyle})

	canvas := vgsvg.New(260, 160)
	if c.wide {
		canvas = vgsvg.New(400, 230)
	}
	p.Draw(draw.Crop(draw.New(canvas), 4, -8, 4, -8))
	var image bytes.Buffer
	if _, err := canvas.WriteTo(&image); err != nil {
		return figure{}, err
	}
	address := "data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(image.Bytes())
	return figure{c.title, c.caption, template.URL(address)}, nil
}

var sansSerif = font.Font{Typeface: "Liberation", Variant: "Sans"}

// wholeTicks marks an axis that counts turns or generations, in steps of 1, 2 or 5 times a power of ten.
func wholeTicks(low, high float64) []plot.Tick {
	const mostTicks = 8
	step := 1.0
	for i := 0; (high-low)/step > mostTicks; i++ {
		step *= [...]float64{2, 2.5, 2}[i%3]
	}
	var ticks []plot.Tick
	for at := math.Ceil(low/step) * step; at <= high; at += step {
		ticks = append(ticks, plot.Tick{Value: at, Label: strconv.Itoa(int(at))})
	}
	return ticks
}

// exactTicks are the default ones, whose labels would round 1.025 to 1.03.
func exactTicks(low, high float64) []plot.Tick {
	ticks := slices.DeleteFunc(plot.DefaultTicks{}.Ticks(low, high), plot.Tick.IsMinor)
	for i, tick := range ticks {
		ticks[i].Label = strconv.FormatFloat(math.Round(tick.Value*1e9)/1e9, 'f', -1, 64)
	}
	return ticks
}

// thinned keeps the page of a long run small.
func thinned(dots plotter.XYs) plotter.XYs {
	const mostDots = 1000
	var kept plotter.XYs
	for i := 0; i < len(dots); i += 1 + len(dots)/mostDots {
		kept = append(kept, dots[i])
	}
	return kept
}
