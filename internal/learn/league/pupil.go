package league

import (
	"encoding/json"

	"rensa/ai"
	"rensa/internal/arena"
	"rensa/internal/player/odds"
	"rensa/internal/player/search"
)

// pupil is the champion with that judgement.
func (l *league) pupil(generation int, judgement *odds.Judgement) (member, error) {
	config, err := ai.Defaults("champion")
	if err != nil {
		return member{}, err
	}
	text, err := json.Marshal(judgement)
	if err == nil {
		err = json.Unmarshal(text, &config.Champion.Judgement)
	}
	untune(&config.Champion)
	name := generationName(generation)
	return member{name, arena.Bot{Label: name, Config: &config}, l.Settings.Nodes}, err
}

// untune takes back the defaults that were tuned afterwards, to suit the built-in judgement.
func untune(c *ai.ChampionConfig) {
	c.LinkBias, c.Insight = 0.03, 3
	c.AnswerDepth, c.VerifySight, c.Finalists = 8, 1, 5
}

// onBudget is a pupil whose searches for answers are wide enough on that budget. They gain
// little from more, but with less they miss so much that the judgement would learn to distrust them.
func onBudget(pupil arena.Bot, nodes int) arena.Bot {
	const answerNodes, verifyNodes, mostAnswerShare, mostVerifyShare = 750, 12_000, 0.005, 0.1
	pupil.Config = new(*pupil.Config)
	c, perNode := &pupil.Config.Champion, search.OrdinaryShare/float64(nodes)
	c.AnswerShare = min(max(answerNodes*perNode, c.AnswerShare), mostAnswerShare)
	c.VerifyShare = min(max(verifyNodes*perNode, c.VerifyShare), mostVerifyShare)
	return pupil
}
