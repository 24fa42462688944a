// Seeded random choices, so that a property test fails the same way on every run.

export function randomOf(seed) {
  let state = seed;
  /** A whole number from `low` to `high`, both included. */
  function between(low, high) {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return low + Math.floor((state / 2 ** 32) * (high - low + 1));
  }
  return {
    between,
    chance: (percent) => between(1, 100) <= percent,
    pick: (choices) => choices[between(0, choices.length - 1)],
    list: (fewest, most, make) => Array.from({ length: between(fewest, most) }, (_, i) => make(i)),
  };
}

/** Runs `check` once for each seed. A failure names its seed. */
export async function forSeeds(count, check) {
  for (let seed = 1; seed <= count; seed++) {
    try {
      await check(randomOf(Math.imul(seed, 2654435761)));
    } catch (error) {
      error.message = `With seed ${seed}: ${error.message}`;
      throw error;
    }
  }
}
