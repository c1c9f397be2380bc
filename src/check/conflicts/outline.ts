import { isListItem, type Line } from "../text/lines.ts";

/** A paragraph or list item, with what the headings and lead-ins above it make of it. */
export interface Statement {
  readonly lines: readonly Line[];
  /** The headings and lead-ins above it, outermost first. */
  readonly above: readonly string[];
  /** Whether it is listed under "Never:" or the like, so that an order in it is a ban. */
  readonly isBanned: boolean;
  /** Those of `above` that make it hold only sometimes: "When debugging", "Phase 2". */
  readonly conditions: readonly string[];
}

interface Frame {
  readonly text: string;
  /** Headings are 1 to 6. A lead-in lies below them, by its indent. */
  readonly depth: number;
  readonly effect: "none" | "bans" | "voids" | "conditions";
}

const LEAD_IN_DEPTH = 10;
const MAX_FRAME_LENGTH = 200;

const BANS =
  /(?:^|\b(?:you|what|things|agent|will|must|should) )(?:(?:must|should|will|do|does|may) not|never|don['’]?ts?|do nots|avoid|to avoid|not to do|cannot|won['’]t)(?: do| ever)?$|^(?:forbidden|prohibited|banned|not allowed|out of scope)\b/i;
const VOIDS =
  /\b(?:examples?|samples?|anti-?patterns?|bad|wrong|incorrect|mistakes?|pitfalls?|smells?|red flags?|myths?|avoid|don['’]?ts?|not|never|options?|alternatives?|templates?|before|such as|e\.g|flag|look for|either|one of)\b|❌|🚫/i;
const CONDITIONS =
  /\b(?:if|when|whenever|unless|while|during|after|for|phase|step|stage|mode|level|tier|case|scenario|legacy|production|development|staging)\b|^(?:in|on|with)\b/i;
const IS_ABOUT_RULES =
  /\b(?:rules?|guidelines?|instructions?|conventions?|standards?|practices|principles)\b/i;

/** The statements of a definition that may instruct. Those under "Examples" or "Anti-patterns" are left out. */
export function* statementsOf(lines: readonly Line[], isCued: (line: Line) => boolean): Generator<Statement> {
  const frames: Frame[] = [];
  const closeFrom = (depth: number): void => {
    while ((frames.at(-1)?.depth ?? 0) >= depth) frames.pop();
  };
  for (let start = 0, end = 1; start < lines.length; start = end++) {
    const first = lines[start]!;
    if (first.role === "aside") continue;
    if (first.role === "heading") {
      const depth = first.text.search(/[^#]/);
      closeFrom(depth);
      frames.push(frameOf(first.text, depth, start === 0 && depth === 1));
      continue;
    }
    while (end < lines.length && continues(lines[end - 1]!, lines[end]!)) end++;
    const isItem = isListItem(first.text);
    const depth = LEAD_IN_DEPTH + (isItem ? first.indent + 1 : 0);
    const last = lines[end - 1]!.text;
    const isLeadIn = /:[*_]{0,2}$/.test(last) || /^(?:\d+\. |[-*] )?\*\*[^*]+\*\*$/.test(last);
    // A lead-in governs a list, or else the lines that follow it without a gap.
    const followsClosely = start > 0 && first.line - lines[start - 1]!.line <= 1;
    if (isItem || isLeadIn || !followsClosely) closeFrom(depth);
    const own = lines.slice(start, end);
    if (own.some(isCued) && !frames.some((frame) => frame.effect === "voids")) {
      yield {
        lines: own,
        above: frames.map((frame) => frame.text),
        isBanned: frames.at(-1)?.effect === "bans",
        conditions: frames.filter((frame) => frame.effect === "conditions").map((frame) => frame.text),
      };
    }
    const hasChildren = isItem && (lines[end]?.indent ?? 0) > first.indent;
    if (isLeadIn || hasChildren) frames.push(frameOf(last, depth, false));
  }
}

/** Whether a line carries on a sentence that was wrapped. */
function continues(previous: Line, next: Line): boolean {
  return next.role === "prose" && next.line === previous.line + 1 && next.path === previous.path &&
    !/[.:!?]$/.test(previous.text) && !isListItem(next.text) &&
    (/^[a-z(`]/.test(next.text) && previous.text.length > 50 ||
      /(?:,| and| or| the| to| for)$/.test(previous.text));
}

function frameOf(written: string, depth: number, isTitle: boolean): Frame {
  const text = written.slice(-MAX_FRAME_LENGTH).replace(/[*_`:]/g, "").replace(/^[^\p{L}❌🚫]+/u, "").trim();
  const bare = text.replace(/❌|🚫/g, "").trim();
  if (BANS.test(bare)) return { text, depth, effect: "bans" };
  if (isTitle) return { text, depth, effect: "none" };
  if (VOIDS.test(text)) return { text, depth, effect: "voids" };
  const isGeneral = IS_ABOUT_RULES.test(text) && !/\b(?:if|when|for)\b/i.test(text);
  return { text, depth, effect: CONDITIONS.test(text) && !isGeneral ? "conditions" : "none" };
}
