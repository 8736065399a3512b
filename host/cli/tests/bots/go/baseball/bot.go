// A test bot that logs every field that it is given, and its answer. It guesses codes that fit, but gives some
// void secrets and guesses, and crashes now and then in mid-round, so that every option is seen both empty and full.
package main

import (
	"fmt"
	"slices"

	"bout"
	"bout/baseball"
)

func init() { baseball.Register(start) }

func main() {}

type probe struct {
	rules baseball.Rules
	rng   *bout.Rng
	left  []baseball.Code
}

func start(setup baseball.Setup) baseball.Bot {
	rules := setup.Rules
	p := &probe{rules, bout.NewRng(setup.Seed), rules.AllCodes()}
	fmt.Println("seed", setup.Seed)
	fmt.Println("rules", rules.Digits, rules.Rounds, rules.TurnLimit)
	fmt.Println("so far", setup.Won, setup.Lost, setup.Drawn, p.code(setup.Secret))
	return p
}

func (p *probe) Observe(seen baseball.Observation) baseball.Code {
	ended := "-"
	if seen.Ended != nil {
		ended = fmt.Sprint(seen.Ended.Verdict, "/", p.code(seen.Ended.FoeSecret))
	}
	fmt.Println("ask", seen.Ask, seen.Round, seen.Turn, p.scored(seen.Mine), p.scored(seen.Theirs), ended)
	if seen.Round >= 20 && seen.Turn == 2 && p.rng.Chance(1, 4) {
		panic("on purpose")
	}
	if seen.Ask != baseball.AskGuess {
		p.left = p.rules.AllCodes()
	} else if seen.Mine != nil {
		p.left = slices.DeleteFunc(p.left, func(code baseball.Code) bool { return !p.rules.Fits(code, *seen.Mine) })
	}
	answer := bout.Pick(p.rng, p.left)
	if p.rng.Chance(1, 4) {
		fmt.Println("answer -")
		return 111
	}
	fmt.Println("answer", p.code(&answer))
	return answer
}

func (p *probe) code(code *baseball.Code) string {
	if code == nil {
		return "-"
	}
	return p.rules.Format(*code)
}

func (p *probe) scored(s *baseball.Scored) string {
	if s == nil {
		return "-"
	}
	return fmt.Sprintf("%s/%d/%d", p.code(&s.Guess), s.Strikes, s.Balls)
}
