// Leaves a multiple of max_take + 1 stones whenever it can, which forces a win.

let maxTake;

export function start(setup) {
  maxTake = setup.rules.maxTake;
}

export function observe({ left }) {
  return left % (maxTake + 1) || 1;
}
