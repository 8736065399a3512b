// For a bot's tests in Node.js. Import it as "bout/testing"; it does not exist in a match.

export { drawn, FUEL_PER_READING, grant, meter, params } from "./testing/mock.js";
export { replay, step } from "./testing/replay.js";
