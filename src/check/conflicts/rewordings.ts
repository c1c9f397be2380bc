/** Other ways to give an order, each with its plain English form. The first that matches is taken. */
const REWORDINGS: readonly (readonly [written: RegExp, plain: string])[] = [
  [/^it is (?:mandatory|required|essential|important) to (?:always )?/, "always "],
  [/^it is (?:forbidden|prohibited|not allowed) to /, "never "],
  [/^stop using /, "never use "],
  [/^(?:may|feel free to|are (?:allowed|free) to) (?!not |never )/, ""],
  [/^(always )?stick (?:to|with) /, "$1use "],
  [/^(.{3,60}?) (?:is|are) (?:strictly )?(?:required|mandatory)\b/, "always use $1"],
  [/^(.{3,60}?) (?:is|are) (?:strictly )?(?:forbidden|prohibited|banned|not allowed)\b/, "never use $1"],
  [
    /^(?:all |every |each )?([\w ]{3,30}?) (?:must|should) (?:always )?(?:have|use|include) (.+)/,
    "always use $2 for $1",
  ],
  [
    /^(?:all |every |each )?([\w ]{3,30}?) (?:must|should) (?:not|never) (?:have|use|include) (.+)/,
    "never use $2 for $1",
  ],
  [
    /^(always |never |do not )?(?:end|terminate) (?:all |every |each )?(?:statements?|lines?) with /,
    "$1use ",
  ],
  [/^(?:不要|禁止|切勿|不得|请勿)使?用\s?(.+)/, "never use $1"],
  [/^(?:请|始终|总是|必须|一律){1,2}使用\s?(.+)/, "always use $1"],
  [/^(?:절대 )?(.{1,40}?)[을를은는] (?:절대 )?사용하지 (?:마|않|말).*/, "never use $1"],
  [
    /^(?:항상 |반드시 )?(.{1,40}?)[을를] (?:항상 |반드시 )?사용(?:하세요|한다|합니다|하십시오)$/,
    "always use $1",
  ],
  [/^(.{1,40}?)\s?[をは](?:使用しない|使わない).*/, "never use $1"],
  [/^(?:常に|必ず)?(.{1,40}?)\s?を(?:使用する|使う|使用してください)(?:こと)?$/, "always use $1"],
  [
    /^(?:(?:nunca|no|não) (?:uses?|usar|utilices?|utilize)|n'utilise[zr]? (?:jamais|pas)|verwende (?:niemals|nie|keine?n?)) /,
    "never use ",
  ],
  [
    /^(?:(?:siempre|sempre) (?:usa|use|utiliza)|usa siempre|utilise[zr]? toujours|verwende immer) /,
    "always use ",
  ],
];

const MAY_NEED_REWORDING =
  /\b(?:is|are|must|should|may|free|stop|stick|end|terminate|nunca|no|siempre|sempre|usa|utilise[zr]?|verwende|não)\b|[\u3040-\ud7af]/;
const PASSIVE = /^(?:all |every |each )?(.{3,60}?) (?:must|should) (not |never )?(?:always )?be (\S+)(.*)/;

/** A clause in lower case as an imperative, where it can be told as one. */
export function asOrder(written: string, isVerb: (word: string) => boolean): string {
  const text = written.replace(
    /^(?:make sure|ensure)(?: that)? (?:you |(all [\w ]{3,30}) are (?=\w+ed\b))/,
    (_, subject) => subject === undefined ? "" : `${subject} must be `,
  );
  if (!MAY_NEED_REWORDING.test(text)) return text;
  const opening = text.split(" ", 1).join("");
  const isOrder = /^(?:always|never|do|don't|avoid|use|prefer|ensure|make|check|verify|must|should)$/.test(
    opening,
  );
  const rewording = REWORDINGS.find(([pattern, plain]) =>
    (!isOrder || plain.startsWith("$")) && pattern.test(text)
  );
  if (rewording !== undefined) return text.replace(...rewording);
  const [, subject, negation, word = "", rest = ""] = (isOrder ? null : PASSIVE.exec(text)) ?? [];
  if (subject === undefined) return text;
  const mood = negation === undefined ? "always" : "never";
  // "Lock files must be committed" has its verb. "Indentation must be 2 spaces" has none.
  if (word === "written") return `${mood} use${rest.replace(/^ (?:with|in|using)\b/, "")} for ${subject}`;
  if (!word.endsWith("ed")) return `${mood} use ${word}${rest} for ${subject}`;
  const verb = [word.slice(0, -1), word.slice(0, -2), word.slice(0, -3)].find(isVerb);
  return verb === undefined ? text : `${mood} ${verb} ${subject}${rest}`;
}
