// Baseball's exports, as the canonical ABI spells them: a record arrives as its fields, in order,
// and an option as a flag and then its value.

package baseball

import (
	_ "bout/internal/clock"
	_ "bout/internal/realloc"
)

var bot Bot

//go:wasmexport bout:games/baseball@1.0.0#start
func start(seed uint64, digits, rounds, turnLimit, won, lost, drawn, hasSecret, secret uint32) {
	if registered == nil {
		panic("no bot is registered: call baseball.Register from func init, since main never runs")
	}
	bot = registered(Setup{
		Seed:   seed,
		Rules:  Rules{Digits: int(digits), Rounds: int(rounds), TurnLimit: int(turnLimit)},
		Won:    int(won),
		Lost:   int(lost),
		Drawn:  int(drawn),
		Secret: liftCode(hasSecret, secret),
	})
}

//go:wasmexport bout:games/baseball@1.0.0#observe
func observe(
	ask, round, turn uint32,
	hasMine, myGuess, myStrikes, myBalls uint32,
	hasTheirs, theirGuess, theirStrikes, theirBalls uint32,
	hasEnded, verdict, hasFoeSecret, foeSecret uint32,
) uint32 {
	seen := Observation{
		Ask:    Ask(ask),
		Round:  int(round),
		Turn:   int(turn),
		Mine:   liftScored(hasMine, myGuess, myStrikes, myBalls),
		Theirs: liftScored(hasTheirs, theirGuess, theirStrikes, theirBalls),
	}
	if hasEnded != 0 {
		seen.Ended = &RoundResult{Verdict: Verdict(verdict), FoeSecret: liftCode(hasFoeSecret, foeSecret)}
	}
	return uint32(bot.Observe(seen))
}

func liftCode(present, value uint32) *Code {
	if present == 0 {
		return nil
	}
	code := Code(value)
	return &code
}

func liftScored(present, guess, strikes, balls uint32) *Scored {
	if present == 0 {
		return nil
	}
	return &Scored{Code(guess), Score{int(strikes), int(balls)}}
}
