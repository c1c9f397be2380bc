import type { Line } from "../text/lines.ts";

/** A paragraph or list item, with what the headings and lead-ins above it make of it. */
export interface OutlineItem {
  /** The place of its first line. */
  readonly start: number;
  readonly lines: readonly Line[];
  readonly section: Section;
}

/** What stands above a statement. Those that follow each other share one. */
export interface Section {
  /** The headings and lead-ins, outermost first. */
  readonly above: readonly string[];
  /** Whether it lies under "Examples", "Anti-patterns" or the like, where nothing instructs. */
  readonly isVoid: boolean;
  /** Whether it is listed under "Never:" or the like, so that an order in it is a ban. */
  readonly isBanned: boolean;
  /** Those of `above` that make it hold only sometimes: "When debugging", "Phase 2". */
  readonly conditions: readonly string[];
}

/** A heading or a lead-in. */
interface Frame {
  readonly written: string;
  /** Headings are 1 to 6. A lead-in lies below them, by its indent. */
  readonly depth: number;
  readonly isTitle: boolean;
  readonly parent: Frame | null;
  /** Worked out only if something below it may instruct. */
  section: Section | undefined;
}

type Effect = "none" | "bans" | "voids" | "conditions";

const TOP: Section = { above: [], isVoid: false, isBanned: false, conditions: [] };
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
export function statementsOf(lines: readonly Line[], isCued: (index: number) => boolean): OutlineItem[] {
  const statements: OutlineItem[] = [];
  let frame: Frame | null = null;
  for (let start = 0, end = 1; start < lines.length; start = end++) {
    const first = lines[start]!;
    if (first.role === "aside") continue;
    if (first.role === "heading") {
      const depth = first.text.search(/[^#]/);
      const isTitle = start === 0 && depth === 1;
      frame = { written: first.text, depth, isTitle, parent: outside(frame, depth), section: undefined };
      continue;
    }
    let mayInstruct = isCued(start);
    for (; end < lines.length && continues(lines[end - 1]!, lines[end]!); end++) mayInstruct ||= isCued(end);
    const { isItem } = first;
    const depth = LEAD_IN_DEPTH + (isItem ? first.indent + 1 : 0);
    const last = lines[end - 1]!.text;
    const isLeadIn = leadsIn(last);
    // A lead-in governs a list, or else the lines that follow it without a gap.
    const followsClosely = start > 0 && first.line - lines[start - 1]!.line <= 1;
    if (isItem || isLeadIn || !followsClosely) frame = outside(frame, depth);
    const section = mayInstruct ? sectionUnder(frame) : null;
    if (section?.isVoid === false) statements.push({ start, lines: lines.slice(start, end), section });
    const hasChildren = isItem && end < lines.length && lines[end]!.indent > first.indent;
    if (isLeadIn || hasChildren) {
      frame = { written: last, depth, isTitle: false, parent: frame, section: undefined };
    }
  }
  return statements;
}

/** The innermost frame that stays open where one of some depth starts. */
function outside(frame: Frame | null, depth: number): Frame | null {
  while (frame !== null && frame.depth >= depth) frame = frame.parent;
  return frame;
}

function leadsIn(text: string): boolean {
  return ":*_".includes(text[text.length - 1]!) &&
    (/:[*_]{0,2}$/.test(text) || /^(?:\d+\. |[-*] )?\*\*[^*]+\*\*$/.test(text));
}

/** Whether a line carries on a sentence that was wrapped. */
function continues(previous: Line, next: Line): boolean {
  return !next.isItem && next.role === "prose" && next.line === previous.line + 1 &&
    next.path === previous.path &&
    !/[.:!?]$/.test(previous.text) &&
    (/^[a-z(`]/.test(next.text) && previous.text.length > 50 ||
      /(?:,| and| or| the| to| for)$/.test(previous.text));
}

function sectionUnder(frame: Frame | null): Section {
  const unread: Frame[] = [];
  for (; frame !== null && frame.section === undefined; frame = frame.parent) unread.push(frame);
  return unread.reduceRight((outer, each) => each.section = innerSection(outer, each), frame?.section ?? TOP);
}

function innerSection(outer: Section, { written, isTitle }: Frame): Section {
  if (outer.isVoid) return outer;
  const text = written.slice(-MAX_FRAME_LENGTH).replace(/[*_`:]/g, "").replace(/^[^\p{L}❌🚫]+/u, "").trim();
  const effect = effectOf(text, isTitle);
  return {
    above: [...outer.above, text],
    isVoid: effect === "voids",
    isBanned: effect === "bans",
    conditions: effect === "conditions" ? [...outer.conditions, text] : outer.conditions,
  };
}

function effectOf(text: string, isTitle: boolean): Effect {
  if (BANS.test(text.replace(/❌|🚫/g, "").trim())) return "bans";
  if (isTitle) return "none";
  if (VOIDS.test(text)) return "voids";
  if (!CONDITIONS.test(text)) return "none";
  return IS_ABOUT_RULES.test(text) && !/\b(?:if|when|for)\b/i.test(text) ? "none" : "conditions";
}
