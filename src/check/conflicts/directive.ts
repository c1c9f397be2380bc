import type { Location } from "../finding.ts";

/** The three ways in which instructions contradict each other. */
export type DirectiveKind = "stance" | "choice" | "limit";

/** What one clause demands. Two with the same topic and different values may conflict. */
export interface Requirement {
  readonly kind: DirectiveKind;
  readonly topic: string;
  /** The topic in words, for a message. */
  readonly label: string;
  /** For a stance, `do` or `dont`. For a choice, the option. For a limit, the number. */
  readonly value: string;
  /** Terms that narrow where it holds: "in tests", "when offline". Needed only for the few topics in dispute. */
  readonly findConditions: () => readonly string[];
  /** "Prefer" and "avoid" leave room, where "always" and "never" do not. */
  readonly isSoft: boolean;
  /** In "A over B", the other of the two. "B over C" does not contradict it. */
  readonly alternative?: string | undefined;
  /** Whether each language has its own custom for it, as with indentation, so that naming one makes an exception. */
  readonly variesByLanguage?: boolean | undefined;
}

/** As much of a demand as shows whether another disputes it. Few are disputed, so only this is kept of each. */
export interface HeldValue extends Pick<Requirement, "topic" | "value"> {
  /** The place among the definition's lines where its statement starts. */
  readonly start: number;
}

/** A demand, and where it was made. */
export interface Directive {
  readonly demand: Requirement;
  readonly location: Location;
  readonly sentence: string;
  /** The headings and lead-ins above it, outermost first. */
  readonly above: readonly string[];
  /** The headings and earlier sentences that make it hold only sometimes. */
  readonly cases: readonly string[];
}
