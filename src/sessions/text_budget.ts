import { bounded } from "../text/bounded.ts";

/** Characters kept of each kind of text: at first, at the least, and the share of them taken from its start. */
const BOUNDS = {
  input: { most: 2_000, least: 40, headShare: 0.7 },
  output: { most: 3_000, least: 0, headShare: 0.6 },
  words: { most: 8_000, least: 800, headShare: 0.6 },
  edit: { most: 24_000, least: 120, headShare: 0.5 },
  run: { most: 48_000, least: 1_500, headShare: 0.2 },
  command: { most: 200_000, least: 4_000, headShare: 0.5 },
} as const;

const CHARACTERS_PER_STAGE = 5_000_000;

/** How much an earlier reading had kept when it came to the prompt on a line. */
export interface KeptBefore {
  readonly line: number;
  readonly kept: number;
}

/** Bounds the text kept from one file. The bounds tighten as a very large log goes on, so that it fits in memory. */
export class TextBudget {
  #kept = 0;

  /** `needsOutput` may cost a second parse of the command, so `keepRun` asks it only once room is short. */
  constructor(
    readonly needsOutput: (command: string) => boolean = () => true,
    private readonly earlier?: KeptBefore,
  ) {}

  /** Asked at each prompt. A reading that skips to one goes on with the bounds that a whole reading has there. */
  keptBefore(line: number): number {
    if (line === this.earlier?.line) this.#kept = this.earlier.kept;
    return this.#kept;
  }

  keepRun(command: string, output: string): string {
    const isSpare = this.#kept > CHARACTERS_PER_STAGE && output !== "" && !this.needsOutput(command);
    return isSpare ? "" : this.keep(output, "run");
  }

  keep(text: string, kind: keyof typeof BOUNDS): string {
    const { most, least, headShare } = BOUNDS[kind];
    const stage = Math.min(10, Math.floor(this.#kept / CHARACTERS_PER_STAGE));
    const kept = bounded(text, Math.max(least, most >> (2 * stage)), headShare);
    this.#kept += kept.length;
    return kept;
  }
}
