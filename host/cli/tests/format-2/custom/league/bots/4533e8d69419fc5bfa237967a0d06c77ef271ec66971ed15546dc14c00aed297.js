// It forfeits.
export const observe = (step) => step.no.such;
