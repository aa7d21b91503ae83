// An axis that runs between round figures.

export interface Scale {
  ticks: number[];
  /** From 0 at the first tick to 1 at the last. */
  place: (value: number) => number;
}

const STEPS = 5;

/** Ticks are 1, 2 or 5 times a power of ten apart, and no closer than `leastStep`. */
export function scaleOver(values: number[], leastStep: number): Scale {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const rough = Math.max(leastStep, (high - low) / STEPS);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((times) => times * power >= rough) ?? 10);
  // Equal values get the step below them, since a fill rate has none above 100%.
  const last = Math.max(1, Math.ceil(high / step));
  const first = Math.min(last - 1, Math.floor(low / step));
  return {
    ticks: Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step),
    place: (value) => (value / step - first) / (last - first),
  };
}
