package ai

import "rensa/eval"

// ChampionConfig shapes the champion. Each of its parts has a switch, so that
// a match can measure what the part is worth.
type ChampionConfig struct {
	// WeightsFile only records where Weights came from: this package opens no file.
	WeightsFile string       `toml:"weights" path:"true" comment:"A file from \"rensa train\"; empty for the built-in network."`
	Weights     eval.Weights `toml:"-" json:",omitzero"`
	// JudgementFile likewise.
	JudgementFile string    `toml:"judgement" path:"true" comment:"A file from \"rensa train league\"; empty for the built-in judgement."`
	Judgement     Judgement `toml:"-" json:",omitzero"`

	Depth         int     `toml:"depth" min:"2" max:"60" comment:"Packs searched for a new chain."`
	Width         int     `toml:"width" min:"1" max:"2000000" comment:"Most fields kept for each pack. The clock usually allows fewer."`
	Shortlist     float64 `toml:"shortlist" min:"0" max:"36" tune:"1.5,8" comment:"Drops that the policy picks to be scored, for each field kept; 0 scores them all."`
	Polish        float64 `toml:"polish" min:"0" max:"0.9" tune:"0.2,0.8" comment:"Share of a lone search, such as solve's or a reading of the opponent, that goes into changing single drops of the best lines."`
	Horizon       int     `toml:"horizon" min:"1" max:"8" comment:"Packs ahead at which the network values a field."`
	SafeHeight    int     `toml:"safe_height" min:"0" max:"16" tune:"10,16" comment:"Height above which a few rows of garbage would threaten a pile."`
	HeightPenalty float64 `toml:"height_penalty" min:"0" max:"10" tune:"0,1" comment:"Links that a field loses for each row above it."`
	Wariness      float64 `toml:"wariness" min:"0" max:"1" tune:"0,0.8" comment:"Share of a threatened field's value that is taken as if garbage were about to land."`
	GaugeWeight   float64 `toml:"gauge_weight" min:"0" max:"100" tune:"0.3,2" comment:"Score of a point of gauge in a search for blasts, where a block in the blast scores 1."`

	SurveyShare float64 `toml:"survey_share" min:"0" max:"0.4" tune:"0.05,0.3" comment:"Share of the spare clock for the search that proposes a new chain for every turn."`
	AimShare    float64 `toml:"aim_share" min:"0" max:"0.4" tune:"0.05,0.3" comment:"The same for the wide search of the turn that is then chosen."`
	BraceShare  float64 `toml:"brace_share" min:"0.0001" max:"0.05" tune:"0.004,0.04" comment:"The same for a search that counts on the opponent's likeliest strike."`
	ScoutShare  float64 `toml:"scout_share" min:"0.0001" max:"0.02" tune:"0.001,0.008" comment:"The same for each turn's search for other lines."`
	ReadShare   float64 `toml:"read_share" min:"0.0001" max:"0.02" tune:"0.001,0.008" comment:"The same for a search of the opponent's field."`
	AnswerShare float64 `toml:"answer_share" min:"0.0001" max:"0.005" tune:"0.0002,0.002" comment:"The same for a search for the answer to a strike."`
	VerifyShare float64 `toml:"verify_share" min:"0" max:"0.1" tune:"0.003,0.04" comment:"The same for the wide one, before it fires and once it is hit."`
	AimPolish   float64 `toml:"aim_polish" min:"0" max:"0.9" tune:"0.4,0.9" comment:"Share of a wide search that goes into changing single drops of the best lines."`

	AnswerDepth int     `toml:"answer_depth" min:"1" max:"30" comment:"Packs searched for the answer to a strike."`
	Sight       int     `toml:"sight" min:"0" max:"20" tune:"2,7" comment:"Longest wait for a strike whose answer is searched for."`
	VerifySight int     `toml:"verify_sight" min:"0" max:"20" tune:"1,5" comment:"The same for the wide search, once it has chosen that strike. More than sight adds nothing."`
	Finalists   int     `toml:"finalists" min:"1" max:"12" tune:"4,10" comment:"Lines whose answers are searched for."`
	Caution     float64 `toml:"caution" min:"0" max:"1" tune:"0,0.6" comment:"Weight of the opponent's best choice, against the forecast of its choices."`
	Insight     float64 `toml:"insight" min:"0" max:"20" tune:"0,10" comment:"Log odds by which a strike of the opponent's gets likelier, for a whole game's chance that it gains by it."`
	ClockPrice  float64 `toml:"clock_price" min:"0" max:"5" tune:"0,0.6" comment:"Log odds that a line loses by needing a whole wide search, once another has had one."`
	LinkBias    float64 `toml:"link_bias" min:"-2" max:"2" tune:"-0.05,0.2" comment:"Log odds that a line gains for each link, beyond what the judgement gives it."`
	WaitBias    float64 `toml:"wait_bias" min:"-2" max:"2" tune:"-0.08,0.08" comment:"The same for each turn of waiting."`
	BraceBias   float64 `toml:"brace_bias" min:"-2" max:"2" tune:"-0.5,0.3" comment:"The same for being built for the opponent's garbage."`

	Learned   bool `toml:"learned" comment:"Value fields by the network. If false, by the erase probe and [eval]."`
	Centre    bool `toml:"centre" comment:"Start an empty field in the middle, so that shifted copies of a pile do not fill the beam."`
	Residue   bool `toml:"residue" comment:"Of equal strikes, take the one that leaves the best start for the next."`
	KeepLines bool `toml:"keep_lines" comment:"Remember earlier searches' strikes, and search on from the plan."`
	Read      bool `toml:"read" comment:"Search the opponent's field. The parts below need it."`
	Kill      bool `toml:"kill" comment:"Fire any strike that the opponent cannot survive."`
	Brace     bool `toml:"brace" comment:"Propose lines that are built for the garbage that the opponent is about to send."`
	Farming   bool `toml:"farming" comment:"Search for the blasts of a side whose skill is near or large."`
}

func defaultChampionConfig() ChampionConfig {
	learned := eval.DefaultLearnedParams()
	return ChampionConfig{
		Depth: 15, Width: 400_000, Shortlist: 3, Polish: 0.4,
		Horizon: learned.Horizon, SafeHeight: 14, HeightPenalty: learned.HeightPenalty, Wariness: learned.Wariness, GaugeWeight: 0.9,
		SurveyShare: 0.13, AimShare: 0.11, BraceShare: 0.022, ScoutShare: 0.002, ReadShare: 0.003, AimPolish: 0.75,
		AnswerShare: 0.0005, VerifyShare: 0.015, AnswerDepth: 7, Sight: 4, VerifySight: 3, Finalists: 7,
		Caution: 0.1, Insight: 5, ClockPrice: 0.1, LinkBias: 0.05, WaitBias: 0, BraceBias: 0,
		Learned: true, Centre: true, Residue: true, KeepLines: true, Read: true, Kill: true, Brace: true, Farming: true,
	}
}
