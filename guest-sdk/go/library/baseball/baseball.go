// Package baseball is the SDK for number baseball (Bulls and Cows) as a race: find the foe's secret first.
package baseball

// A Bot plays one match.
type Bot interface {
	// Observe takes in what happened since the last call, and answers what Observation.Ask asks for.
	Observe(Observation) Code
}

// Register names the function that makes the bot: before the first round, and again after a fault.
// Call it from init, since a bot's main never runs.
func Register(start func(Setup) Bot) {
	registered = start
}

var registered func(Setup) Bot

// Setup is what a bot is told when it starts.
type Setup struct {
	// Seed is this bot's own. It tells nothing about the foe's.
	Seed  uint64
	Rules Rules
	// Zero at first. After a restart: the rounds so far, less one that the next observation reports.
	Won, Lost, Drawn int
	// Secret is the one that this bot had picked, after a restart in mid-round. Otherwise nil.
	Secret *Code
}

// Rules are the figures of this match, which an organiser may have changed.
type Rules struct {
	Digits    int
	Rounds    int
	TurnLimit int
}

// Observation is what happened since the last call, and what is asked now.
type Observation struct {
	Ask Ask
	// Round counts the rounds finished, and Turn the turns finished in this round.
	Round, Turn int
	// Mine and Theirs are the turn played since the last observation; nil if there was none, or the guess was void.
	Mine, Theirs *Scored
	// Ended is the round that ended since the last observation, or nil.
	Ended *RoundResult
}

// Ask is what the answer to an observation is taken as.
type Ask uint8

// In the WIT's order.
const (
	AskSecret Ask = iota
	AskGuess
	// AskNothing comes when the match is over; the answer is ignored.
	AskNothing
)

func (a Ask) String() string {
	return [...]string{"secret", "guess", "nothing"}[a]
}

// Scored is a guess and what it scored.
type Scored struct {
	Guess Code
	Score
}

// RoundResult is how a round ended.
type RoundResult struct {
	Verdict Verdict
	// FoeSecret is nil if the foe's secret was void.
	FoeSecret *Code
}

// Verdict is a round's result for this bot.
type Verdict uint8

// In the WIT's order.
const (
	Won Verdict = iota
	Lost
	Drawn
)

func (v Verdict) String() string {
	return [...]string{"won", "lost", "drawn"}[v]
}
