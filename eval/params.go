package eval

// Params are the weights of the [Classic] evaluator.
type Params struct {
	Potential float64 `toml:"potential" min:"0" max:"10" tune:"0.02,0.3" comment:"Score of each link that one more block would set off."`
	Patterns  float64 `toml:"patterns" min:"0" max:"10" tune:"0,0.04" comment:"Score of each pair that would touch if what lies between vanished."`
	MaxGap    int     `toml:"max_gap" min:"1" max:"17" tune:"1,13" comment:"Most rows between the two digits of a pattern."`
	Columns   []int   `toml:"columns" min:"0" max:"9" comment:"Columns in which the potential is probed."`
}

// CounterParams are the weights that the [Counter] evaluator adds to [Params].
type CounterParams struct {
	Lift       int     `toml:"lift" min:"0" max:"12" comment:"Cells above its column at which the probe block stops."`
	TopRows    int     `toml:"top_rows" min:"0" max:"16" comment:"Rows at the top of the field in which blocks are penalised."`
	TopPenalty float64 `toml:"top_penalty" min:"0" max:"10" comment:"Penalty for each block in those rows."`
	Triggers   int     `toml:"triggers" min:"1" max:"9" comment:"How many of the commonest digits may be triggers."`
	FirstTurn  int     `toml:"first_turn" min:"0" max:"499" comment:"First turn whose pack is counted to find those digits."`
	LastTurn   int     `toml:"last_turn" min:"0" max:"499" comment:"Last turn whose pack is counted to find those digits."`
}

// DefaultParams returns the weights of the published classic player.
func DefaultParams() Params {
	return Params{Potential: 0.1, Patterns: 0.003, MaxGap: 13, Columns: []int{1, 8}}
}

// DefaultCounterParams returns the weights of its counter mode.
func DefaultCounterParams() CounterParams {
	return CounterParams{Lift: 4, TopRows: 4, TopPenalty: 0.05, Triggers: 3, FirstTurn: 15, LastTurn: 23}
}
