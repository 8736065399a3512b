// Its guesses are floats that can be written in several ways.
export const observe = (step) => [1e21, 1e-7, -2, 0.1 + 0.2][step];
