import type { Definition } from "../../definitions/definition.ts";
import type { Edit, Location } from "../finding.ts";
import { lineOf, type Mention } from "./mentions.ts";
import type { Removal } from "./project.ts";

/** One line that points at something which is not there. Those with the same message make one finding. */
export interface DeadReference {
  readonly kind: "path" | "import" | "hook" | "glob" | "task" | "name" | "identifier" | "fact";
  readonly target: string;
  readonly message: string;
  /** Null for a hook, which is part of no definition. */
  readonly definition: Definition | null;
  readonly location: Location;
  /** Where git is sure of the new path. */
  readonly edit?: Edit | undefined;
}

/** The end of "X was removed". */
export function whenOf(removal: Removal | null): string {
  if (removal === null) return "";
  return removal.commit === null ? " (not committed yet)" : ` in ${removal.commit.slice(0, 7)}`;
}

export function locationOf(mention: Mention): Location {
  const { path, line, text } = lineOf(mention);
  // A report cuts a long quote, which must not lose the mention.
  const start = text.length > 160 ? text.indexOf(mention.written) - 40 : 0;
  return { path, line, quote: start > 0 ? `…${text.slice(start)}` : text };
}
