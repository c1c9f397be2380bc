/** What a person's message does to the task before it. Only its opening is read. */
import { anyOf } from "./patterns.ts";

/**
 * - `follow_up` goes on with the task, and `housekeeping` commits or pushes it.
 * - `complaint` says that the work is wrong, and `undo` throws it away. `approval` accepts it.
 */
export type PromptKind =
  | "request"
  | "question"
  | "review"
  | "follow_up"
  | "housekeeping"
  | "complaint"
  | "undo"
  | "approval";

const OPENING = 240;
const SHORT = 70;
const FILLER =
  /^(?:(?:ok(?:ay)?|alright|so|and|now|hmm+|well|please|pls|then|but|oh|also|(?:can|could|would|will) (?:you|we)|let'?s|just)\b[\s,.!:-]{0,6}){1,5}/;

const UNDO = anyOf(
  after(
    /(?:no\b[\s,.!-]{0,4})?(?:revert|undo|roll ?back|throw away|discard) /,
    /(?:that|this|it|everything|th[eo]se|your|what you|the (?:last )?changes?)\b/,
    /all(?: of\b| the\b| your\b| changes\b(?! on)|\W*$)/,
  ),
  /^(?:no\b[\s,.!-]{0,4})?(?:revert|undo)\W{0,3}$/,
  /^(?:no|this|that|wrong)\b.{0,80}\b(?:revert|undo) (?:it|that|this|everything|your)\b/,
);
const COMPLAINT = anyOf(
  after(
    /(?:no(?:pe)?\b[\s,.!-]{0,4})?/,
    /(?:that|this|it)(?:'?s| is| was) (?:all |just |completely |totally )?(?:wrong|incorrect|broken)/,
    /(?:that|this|it)(?:'?s| is| was) (?:all |just |completely |totally )?not (?:right|correct|working|what i)/,
    /(?:that|this|it) (?:did ?n[o']?t|does ?n[o']?t) (?:work|fix|help)/,
    /not what i (?:asked|want|meant)|you (?:broke|didn'?t fix)/,
    // Not "Wrong passwords should show an error".
    /wrong(?:\W*$|[.,!:;]| (?:file|place|one|approach|branch|fix)\b)/,
  ),
  after(
    // "Check that users still get mail" asks for something new.
    /(?!add |make |ensure |check |verify |write |keep ).{0,60}\b(?<!should |must |can |will )still /,
    /fail|broken|not work|does ?n[o']?t|crash|red\b|happen|getting|get |see|there|the same|errors?/,
  ),
  /^(?:thanks|thank you)\W{1,3}but\b.{0,60}\b(?:broke|crash|does ?n[o']?t work)/,
  /^same (?:error|issue|problem)/,
  /^(?:还是不行|仍然失败|まだ(?:失敗|エラー)|sigue fallando|ainda falha|toujours pas|geht immer noch nicht)/,
);
const PRAISE = after(
  /(?:(?:yes|yep|great|perfect|nice|awesome|excellent|thanks|thank you|cool)\b[\s,.!-]{0,4}){0,3}/,
  /lgtm|looks (?:good|great)|approved|ship it|works (?:now|great|perfectly)|all good/,
  /(?:that|this|it) (?:works|worked|fixed it)(?! (?:only|for (?!me)))/,
);
/** Praise with no reservation and no question after it. */
const APPROVAL = new RegExp(String.raw`${PRAISE.source}\b(?!.{0,40}\b(?:but|except|however)\b|.{0,20}\?)`);
const CONTINUE = anyOf(
  /^(?:continue|go on|go ahead|go for it|keep going|carry on|proceed|resume|retry|try (?:it )?again|again)/,
  /^(?:yes|yep|yeah|yup|sure|sounds good|option \w\b|do (?:it|that|both|so))/,
  /^(?:finish(?: it| up)?|next|y|\d)\W{0,3}$/,
  /^(?:fix|address|implement|apply) (?:it|that|them|this|these|those|both|all)\b/,
  /^(?:re-?run|run (?:it|them|the tests|tests|the linter|lint)\b)/,
  /^(?:weiter|contin[uú][ae]r?|sigue|oui|ja\b|да(?![а-яё])|продолж|继续|繼續|好的|続け|계속)/,
);
const FAILURE_REPORT = anyOf(
  /^(?:--- fail|fail(?:ed)?\b|error\b|traceback|panic:)/,
  /^.{0,50}\b(?:tests?|lint(?:er|ing)?|build|ci|checks?|typecheck)\b.{0,30}\b(?:fail|broke|unhappy|red\b|errors?\b)/,
  /^(?:fix|address) (?:the )?(?:failing|lint|ci\b|build|type ?(?:check|error)|remaining|issues in)/,
);
const HOUSEKEEPING = anyOf(
  /^\/?(?:git )?(?:commit|push|amend|merge)\b/,
  /^(?:open|create|make|raise|update) (?:a |the )?(?:draft |new )?(?:pr|pull request|commit|branch)\b/,
  /^(?:thanks?\b|thx\b|(?:great|excellent|nice|perfect|good)\b.{0,24}$)/,
);
const REVIEW = /^\/?(?:[\w:]+[ -]){0,2}review\b(?!.{0,120}\b(?:fix|address|implement|run the tests)\b)/;
const QUESTION = anyOf(
  /^(?:what|why|how|where|which|who|when|is|are|was|were|does|did|do (?:you|we|i)|should)\b/,
  /^(?:explain|describe|summari[sz]e|show|list|tell|give me|look at|take a look|read)\b/,
  /^(?:find|search|explore|investigate|analy[sz]e|research|compare|audit)\b/,
);

/** A message that opens with `lead`, and goes on with any of the others. */
function after(lead: RegExp, ...continuations: [RegExp, ...RegExp[]]): RegExp {
  return new RegExp(`^${lead.source}(?:${anyOf(...continuations).source})`);
}

export function classifyPrompt(text: string): PromptKind {
  const whole = text.slice(0, OPENING).toLowerCase().replaceAll("’", "'").replace(/\s+/g, " ").trim();
  const opening = whole.replace(FILLER, "");
  if (UNDO.test(opening)) return "undo";
  if (COMPLAINT.test(opening)) return "complaint";
  if (APPROVAL.test(opening)) return "approval";
  if (opening === "" || CONTINUE.test(opening) || FAILURE_REPORT.test(opening)) return "follow_up";
  if (HOUSEKEEPING.test(opening) && whole.length < 2 * SHORT) return "housekeeping";
  if (REVIEW.test(opening)) return "review";
  const isPolite = /^(?:\w+ )?(?:can|could|would|will) (?:you|we)/.test(whole);
  return QUESTION.test(opening) || !isPolite && /[?？]$/.test(text.trim()) ? "question" : "request";
}

/** Whether a message goes on to ask for something new after its first words, as in "Looks good. Now add a flag". */
export function asksForMore(text: string): boolean {
  return /[.!,;\n]\s{0,4}(?:now|next|then|also|and now)\b(?![\s,]{1,4}(?:please )?(?:commit|push|open|merge))/i
    .test(text.slice(0, OPENING));
}
