// The SDK for number baseball (Bulls and Cows) as a race: find the foe's secret first.

export { Ask, Bot, Observation, RoundResult, Setup, Verdict, register } from "./baseball/bot";
export { Code, NO_CODE, Rules, Score, Scored } from "./baseball/code";
