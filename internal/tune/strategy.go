package tune

import (
	"math"
	"slices"
	"strconv"

	"github.com/c-bata/goptuna/cmaes"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// firstStep is the first generation's standard deviation, as a share of each range.
const firstStep = 0.25

// strategy is goptuna's CMA-ES on the unit cube, turned to maximise.
type strategy struct {
	*cmaes.Optimizer
}

func newStrategy(params []Param, population int, seed uint64) (strategy, error) {
	start, bounds := make([]float64, len(params)), mat.NewDense(len(params), 2, nil)
	for i, param := range params {
		start[i] = (param.Start - param.Low) / (param.High - param.Low)
		bounds.Set(i, 1, 1)
	}
	optimizer, err := cmaes.NewOptimizer(start, firstStep,
		cmaes.OptimizerOptionSeed(int64(seed)),
		cmaes.OptimizerOptionBounds(bounds),
		cmaes.OptimizerOptionPopulationSize(population))
	return strategy{optimizer}, err
}

func (s strategy) converged() bool { return s.ShouldStop() }

func (s strategy) ask() ([][]float64, error) {
	points := make([][]float64, s.PopulationSize())
	for i := range points {
		var err error
		if points[i], err = s.Ask(); err != nil {
			return nil, err
		}
	}
	return points, nil
}

// tell moves the search and returns its new centre. goptuna keeps that to
// itself, so it is recombined here with the standard weights.
func (s strategy) tell(points [][]float64, scores []float64) ([]float64, error) {
	ranked := make([]*cmaes.Solution, len(points))
	for i, point := range points {
		ranked[i] = &cmaes.Solution{Params: point, Value: -scores[i]}
	}
	if err := s.Tell(ranked); err != nil { // sorts them, best first
		return nil, err
	}
	centre, total := make([]float64, len(points[0])), 0.0
	for rank, solution := range ranked[:len(ranked)/2] {
		weight := math.Log(float64(len(ranked)+1) / 2 / float64(rank+1))
		floats.AddScaled(centre, weight, solution.Params)
		total += weight
	}
	floats.Scale(1/total, centre)
	return centre, nil
}

// valuesAt maps a point of the unit cube to the parameters' ranges.
func valuesAt(params []Param, point []float64) []float64 {
	values := slices.Clone(point)
	for i, param := range params {
		values[i] = param.Low + point[i]*(param.High-param.Low)
	}
	return values
}

// candidateAt is [valuesAt] as an objective gets it.
func candidateAt(params []Param, point []float64) []float64 {
	values := valuesAt(params, point)
	for i, param := range params {
		values[i] = param.settle(values[i])
	}
	return values
}

// settle rounds a value to one that reads well in a file, within the range.
func (p Param) settle(value float64) float64 {
	decimals := max(0, 5-int(math.Ceil(math.Log10(p.High-p.Low))))
	if p.Integer {
		decimals = 0
	}
	value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'f', decimals, 64), 64)
	return min(max(value, p.Low), p.High)
}

func (p Param) isInvalid() bool {
	valid := p.Low <= p.Start && p.Start <= p.High && p.Low < p.High && !math.IsInf(p.High-p.Low, 0)
	return !valid
}
