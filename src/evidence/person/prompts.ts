/** What a person's message does to the task before it. Only its opening is read. */
import { anyOf } from "../patterns.ts";
import { FAILURE, NO_REPORT } from "./defect_words.ts";

/**
 * - `follow_up` goes on with the task, `check` runs its checks, and `housekeeping` commits or pushes it.
 * - `fix` asks to mend what was just shown.
 * - `complaint` says that the work is wrong, and `undo` throws it away. `approval` accepts it.
 */
export type PromptKind =
  | "request"
  | "question"
  | "review"
  | "follow_up"
  | "check"
  | "fix"
  | "housekeeping"
  | "complaint"
  | "undo"
  | "approval";

const OPENING = 240;
const SHORT = 70;
const FILLER =
  /^(?:(?:ok(?:ay)?|alright|so|and|now|hmm+|well|please|pls|then|but|oh|also|(?:can|could|would|will) (?:you|we)|let'?s|just)\b[\s,.!:-]{0,6}){1,5}/;

const DEMAND = after(
  /(?:(?:git )?revert|undo|roll ?back|throw away|discard)/,
  /\W{0,3}$/,
  / (?:all (?:of )?)?(?:that|this|it|everything|th[eo]se|your|what you|the (?:last )?changes?)\b/,
  / all(?: of\b| the\b| changes\b(?! on)|\W*$)/,
);
/** "Undo the change to the README, and add a section" picks out a part, and asks for more. */
const PART =
  /\bchanges? (?:to|in|on|of) \S|\b(?:and|then) (?:add|make|create|write|implement)\b|\bchanged my mind\b/;
const UNDO = anyOf(
  DEMAND,
  new RegExp(
    String.raw`^[^?]{0,80}(?:[.,!;:] |\b(?:fuck|damn|hell|shit|wtf|ffs|no)\w* )(?:(?:just|please|now) )?${
      DEMAND.source.slice(1)
    }`,
  ),
  /\b(?:fuck|damn|hell\b|shit|wtf|ffs).{0,80}\b(?:revert|undo|roll (?:it |that )?back|(?:put|change) (?:it|that|them|everything) back)/,
  /^(?:nein\W{1,3})?mach (?:das|es|alles) (?:wieder )?rückgängig|^annule (?:ça|tout)|^(?:deshaz|revierte|desfa[zç]a?) (?:eso|todo|isso|tudo)/,
  /^(?:откати|отмени)(?: (?:это|вс[её])|[.!]*$)|^(?:撤销|回滚|还原)(?:[吧。！]|这|刚|$)|^元に戻して|^되돌려/,
);
/** Words that can only be about the work just delivered. */
const COMPLAINT = anyOf(
  after(
    /(?:(?:no(?:pe)?|wait|ugh|wtf|thanks|thank you)\b[\s,.!-]{0,4}(?:but )?)?/,
    /(?:that|this|it)(?:'?s| is| was) (?:all |just |completely |totally )?(?:wrong|incorrect|broken|backwards)/,
    /(?:that|this|it)(?:'?s| is| was) (?:all |just |completely |totally )?not (?:right|correct|working|what i)/,
    /(?:(?:that|this|it) )?(?:did ?n[o']?t|does ?n[o']?t) (?:work|fix|help|compile|build)/,
    /(?:that|this|it|you|(?:your|that|this|the) (?:last )?(?:change|fix|edit|commit|patch|refactor)\w*|your \w+)(?:'ve| has| have| just)? (?:broke|broken|breaks|made it worse)\b/,
    /not what i (?:asked|want|meant)|you (?:didn'?t fix|(?:got|have|did) (?:it|that|this|them|the(?: \w+){1,3}) (?:all )?(?:wrong|backwards))/,
    /you (?:forgot|missed|ignored|(?:deleted|removed|overwrote) my|did ?n[o']?t (?!need|have to))(?!.{0,80}\?|.{0,6}(?:commit|push))/,
    /i did ?n[o']?t ask (?:for|you)|(?:that|this|it)(?:'?s| is) the (?:exact )?opposite|(?<=no\W{1,3})i (?:said|asked|told you)\b/,
    /(?:i(?:'m| am)? )?still (?:get|see|hav)\w* (?:\w+ ){0,2}(?:error|exception|crash|failure|problem|issue)/,
    // Not "Wrong passwords should show an error".
    /wrong(?:\W*$|[.,!:;]| (?:file|place|one|approach|branch|fix)\b)/,
    /(?:\S+ ){0,3}still (?:fail|broken|not work|does ?n[o']?t work|crash|red\b|wrong|the same)|same (?:error|issue|problem)/,
  ),
  /^(?:thanks|thank you)\W{1,3}but\b.{0,60}\b(?:broke|crash|does ?n[o']?t work)/,
  /^(?:nein\W{1,3})?(?:das ist falsch|(?:(?:das|es) )?(?:geht|funktioniert) (?:immer noch )?nicht|du hast .{0,40}kaputt)/,
  /^(?:non\W{1,3})?(?:c'est faux|ça (?:ne )?(?:marche|fonctionne) (?:toujours )?pas|toujours pas|tu as cassé)/,
  /^(?:n(?:o|ão)\W{1,3})?(?:(?:eso|isso) (?:está (?:mal|errado)|rompió|quebrou)|sigue (?:fallando|sin funcionar)|ainda (?:falha|não funciona)|n(?:o|ão) funcion(?:ó|ou|a\W*$))/,
  /^(?:нет\W{1,3})?(?:(?:вс[её] ещ[её] |это )?не (?:работает|помогло)|это неправильно|ты (?:вс[её] )?сломал)/,
  /^(?:(?:das ist )?(?:genau )?(?:falsch|verkehrt) herum|tu as (?:tout )?inversé|c'est (?:l'inverse|à l'envers)|(?:lo hiciste|está|es) al revés)/,
  /^(?:rompiste|has roto|você (?:quebrou|inverteu)|hai rotto|ты (?:сделал (?:вс[её] )?наоборот|перепутал)|你.{0,12}(?:[搞弄写改][反错坏]了)|逆です)/,
  /^(?:(?:ancora )?non funziona|(?:dat |het )?werkt (?:nog steeds )?niet|(?:nadal )?nie działa|çalışmıyor|не працює|動きません|動かない)[.!。]*$/,
  /^(?:还是(?:不行|不对|报错|失败)|仍然失败|不对|不行|まだ(?:失敗|エラー|動かな|直って)|違います|여전히 안|아직도 안)/,
);
/** With a word of failure after it, it is said of the work. */
const REFUSAL = /^(?:no|nope|nein|non|não|nee|nie|нет|不对|不是|いいえ|いや|아니요?)[,.!，、。]/;
const PRAISE = after(
  /(?:(?:yes|yep|great|perfect|nice|awesome|excellent|thanks|thank you|cool)\b[\s,.!-]{0,4}){0,3}/,
  /lgtm|looks (?:good|great)|approved|ship it|works (?:now|great|perfectly)|all good/,
  /(?:that|this|it) (?:works|worked|fixed it)(?! (?:only|for (?!me)))/,
);
/** Praise with no reservation and no question after it. */
const APPROVAL = anyOf(
  new RegExp(String.raw`${PRAISE.source}\b(?!.{0,40}\b(?:but|except|however)\b|.{0,20}\?)`),
  /^(?:(?:super|danke|perfekt|parfait|merci|perfecto|gracias|perfeito|obrigad[oa]|отлично|спасибо)[\s,.!]{1,4}){0,2}(?:(?:jetzt |das |es )?funktioniert(?: es| jetzt)?|sieht gut aus|ça (?:marche|fonctionne)|(?:ya |ahora |agora )?funcion(?:a|ó|ou)|(?:вс[её] |теперь )?(?:за)?работает)(?:[.!]*$|[,.!] (?:danke|merci|gracias|obrigad|спасибо))/,
  /^(?:可以了|没问题了|好了|動きました|直りました|잘 됩니다)(?:[。！!.]*$|[，、。,. ]{1,2}(?:谢谢|ありがとう|감사))/,
);
const CONTINUE = anyOf(
  /^(?:continue|go on|keep going|carry on|proceed|resume|retry|try (?:it )?again|again|finish(?: it| up)?\W*$)/,
  /^(?:weiter|mach weiter|contin[uú][ae][rz]?|sigue\W*$|продолж|继续|繼續|続け|계속)/,
);
const CONSENT = anyOf(
  /^(?:(?:yes|yep|yeah|yup|sure|sounds good|go ahead|go for it|do (?:it|that|so)|next|y|oui|ja|sim)\b)/,
  /^(?:s[ií](?![a-z ])|да(?![а-яё])|давай|好的|可以|はい|お願い|네)/,
);
const COURTESY = /\b(?:please|do|it|that|go|ahead|bitte|por favor)\b|します|[\s\p{P}]/gu;
const FIX = anyOf(
  /^(?:fix|address|implement|apply|tackle) (?:it|that|them|this|these|those|both|all|the (?:fix|plan))\b/,
  /^(?:fix|address|implement|apply|tackle|do) (?:#?\d|both\b|option \w\b)|^option \w\b|^\d\W{0,3}$/,
);
const CHECK = /^(?:re-?run\b|run (?:it|them|(?:[\w-]+ ){0,3}(?:tests?|suite|linter|lint|build|checks?))\b)/;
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

const CHOICE = anyOf(
  /(?<![\w./-])(?:[1-9]|[A-D])(?![\w/-]|\.\w)/,
  /\b(?:[Oo]ption|[Aa]pproach|[Ss]uggestion|first|second|third|last one|latter|former)\b/,
);
const LIST_ITEM = /^[\s#*|>-]{0,8}(?:\p{L}{2,12} ?)?[2B](?:[.):：、]|\*\*| [-–—])|\b[Oo]ptions?\b/mu;

/** A message that opens with `lead`, and goes on with any of the others. */
function after(lead: RegExp, ...continuations: [RegExp, ...RegExp[]]): RegExp {
  return new RegExp(`^${lead.source}(?:${anyOf(...continuations).source})`);
}

export function classifyPrompt(text: string): PromptKind {
  const whole = text.slice(0, OPENING).toLowerCase().replaceAll("’", "'").replace(/\s{2,}|[^\S ]/g, " ")
    .trim();
  const opening = whole.replace(FILLER, "");
  const isPolite = /^(?:\w+ )?(?:can|could|would|will) (?:you|we)/.test(whole);
  // Whoever asks nicely has changed their mind.
  if (UNDO.test(opening) && !PART.test(opening) && !isPolite) return "undo";
  const isRefused = REFUSAL.test(opening) && FAILURE.test(opening.slice(0, SHORT).replace(NO_REPORT, ""));
  if (isRefused || COMPLAINT.test(opening)) return "complaint";
  if (APPROVAL.test(opening)) return "approval";
  const afterConsent = opening.replace(CONSENT, "").replace(/^[\s\p{P}]+/u, "").replace(FILLER, "");
  // "Yes, and add a flag that…" is more than a go-ahead.
  const isBare = whole !== "" && afterConsent.replace(COURTESY, "") === "";
  if (isBare || CONTINUE.test(afterConsent) && whole.length < SHORT) return "follow_up";
  if (HOUSEKEEPING.test(afterConsent) && whole.length < 2 * SHORT && !FAILURE.test(whole)) {
    return "housekeeping";
  }
  if (FIX.test(opening) || CONSENT.test(opening) || CONTINUE.test(opening)) return "fix";
  if (CHECK.test(opening) && whole.length < 2 * SHORT) return "check";
  if (REVIEW.test(opening)) return "review";
  return QUESTION.test(opening) || !isPolite && /[?？]$/.test(text.trim()) ? "question" : "request";
}

/** Whether a message goes on to ask for something new after its first words, as in "Looks good. Now add a flag". */
export function asksForMore(text: string): boolean {
  return /[.!,;\n]\s{0,4}(?:now|next|then|also|and now)\b(?![\s,]{1,4}(?:please )?(?:commit|push|open|merge))/i
    .test(text.slice(0, OPENING));
}

/** A slash command, or a skill called by name. */
export function isCommand(text: string): boolean {
  return /^[/$][a-z][\w:-]{0,80}(?:\s|$)/.test(text);
}

/** Whether a short message chooses from a list in the agent's last words, as in "let's do option 2". */
export function picksOption(text: string, agentsWords: string): boolean {
  return text.length < OPENING && CHOICE.test(text) && LIST_ITEM.test(agentsWords);
}
