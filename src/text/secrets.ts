/**
 * The one step that removes secrets. Words from a log or a file pass through it as they enter a result, before they
 * are cut, so every output is clean. Every repetition is bounded or cannot backtrack, so the time is linear.
 */
import { GAP } from "./bounded.ts";
import { oneLine, plainText } from "./plain.ts";

const REMOVED = "[secret]";

/** Tokens that their issuers mark with a prefix. Each ends in `-`, `_` or `.`. */
const PREFIXES = [
  "sk-",
  "[spr]k_(?:live|test)_",
  "whsec_",
  "gh[pousr]_",
  "github_pat_",
  "gl(?:pat|rt|dt)-",
  "xox[a-z]-",
  "xapp-",
  "npm_(?!config|package|lifecycle)",
  "pypi-(?=AgE)",
  "hf_",
  "gsk_",
  "xai-",
  "pplx-",
  "r8_",
  "dop_v1_",
  "ddp_",
  "shp(?:at|ss)_",
  "lin_api_",
  "sbp_",
  "ntn_",
  "GOCSPX-",
  "ya29\\.",
  "SG\\.",
  "dckr_pat_",
  "hvs\\.",
  "AGE-SECRET-KEY-",
];
const TOKEN = new RegExp(
  `(?<![A-Za-z0-9])(?:(?:${
    PREFIXES.join("|")
  })([\\w.-]{16,})|AIza[\\w.-]{16,}|A[KS]IA[0-9A-Z]{12,}|eyJ[\\w.-]{24,})`,
  "g",
);
/** What names such as `sk-add-coupon-v2` are made of, between their dashes. */
const PART_OF_A_NAME = /^(?:[A-Z]?[a-z]+(?:[A-Z][a-z]{2,})*\d{0,3}|[A-Z]{2,8}|\d{1,8})$/;
/** In every match of `TOKEN`. It looks for a prefix only where one may end, which is quicker. */
const NEAR_A_TOKEN = new RegExp(`[-_.](?<=${PREFIXES.join("|")})|AIza|A[KS]IA|eyJ`);
const PRIVATE_KEY =
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----[^]*?(?:-----END [A-Z ]{1,50}-----|$)/g;

/** In each, the first group leads up to a secret, and stays. */
const PLACED: readonly RegExp[] = [
  // Digits before a slash are a port.
  /(:\/\/[^\s:/@]{0,100}:)(?!\d{1,5}(?:[/?#\s]|$)|\$)[^\s"']{1,300}(?=@[\w[])/g,
  /(hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/|[?&](?:sig|X-Amz-Signature)=)[\w/%+=-]{16,}/g,
  /(\b(?:Bearer|Basic|Authorization: ?token) {1,4})(?=[\w.~+/=-]{0,60}[\d=]|[\w.~+/-]{24})[\w.~+/=-]{16,}/gi,
  /(\bCookie: ?)[\w-]{1,60}=[^\n"']{8,}/gi,
  /((?:^|\s)(?:-u|--user) ["']?[\w.@-]{1,60}:)(?!\d{1,6}\b)[^\s"'$]{4,}/g,
  /(\b(?:mysql\w{0,8}|mariadb) [^\n|;&]{0,120}?(?<= )-p["']?|\b(?:sshpass|docker login[^\n|;&]{0,120}?) -p ?["']?|\bredis-cli [^\n|;&]{0,120}?(?<= )-a ["']?)[^\s"'$]{4,}/g,
];

const LABEL = String
  .raw`secret|token|passw(?:or)?d|passphrase|credentials?|(?<=[_.-])(?:pass|pwd|auth)|(?<![a-z])(?:pgpass|pass|pwd)(?==)|(?:api|access|private|signing|account|encryption|master|license|_)[_-]?key`;
/** An `&` is part of a bare value, unless it leads to a URL's next parameter or a shell's next command. */
const AMPERSAND = String.raw`&(?=[^\s"'&])(?![\w.[\]-]{1,40}=|amp;)(?<!&&)`;
/** So is a `;`, unless it ends a statement, or leads to the next setting or plainly to a command. */
const SEMICOLON = String
  .raw`;(?=[;)}]{0,3}[^\s"'\\;)}])(?!(?:\w{1,40}|[a-z]{1,20}(?: [a-z]{1,20}){1,2})=[^\s=]|\./|(?:do|done|then|else|fi|export|echo|cd)(?![^\s;]))`;
/** And a backslash, unless it is one of JSON's escapes. */
const BACKSLASH = String.raw`\\(?![\s"'\\nrt]|u[\da-f]{4}|$)`;
/** A value is judged by this much of it, since every label in a long run looks ahead. */
const JUDGED_LENGTH = 2000;
const BARE_RUN = String.raw`(?:[^\s"'\\&;]|${AMPERSAND}|${SEMICOLON}|${BACKSLASH}){1,${JUDGED_LENGTH}}`;
const BARE_VALUE = `["']?${BARE_RUN}`;
const MORE_OF_A_VALUE = new RegExp(BARE_RUN, "iy");
const VALUE = String.raw`"(?:[^"\\\n]|\\.){0,300}"|\\?"[^"\n]{0,300}"|'[^'\n]{0,300}'|${BARE_VALUE}`;
/** Settings are often aligned, and code may put a bracket or a type before the sign. */
const JOINT = String
  .raw`(?:\\?["']\]?|: ?(?:string|str|&str))?[ \t]{0,24}(?:=>|:=|=(?!=)|:(?!:))[ \t]{0,24}|>(?=[^<>\s]{1,300}</)| {1,4}`;
/** A name that says "secret", the rest of that name, what joins it to a value, and the value. */
const LABELLED = new RegExp(
  String
    .raw`(${LABEL})((?:[_-][a-z\d]{1,20}){0,4})(${JOINT})(?=((?<=>)[^<>\s]{1,300}(?=</)|${VALUE}))`,
  "gi",
);
/** `SECRET_NAME` and `token_count` speak of a secret, and hold none. */
const ABOUT_A_SECRET =
  /[_-](?:name|id|type|kind|path|file|dir|ur[li]|count|len|length|limit|size|ttl|field|header|env|var|expiry|usage|stdin|test|provider|method|mode)s?$/i;
const PLACEHOLDER =
  /^(?:\$(?!\d+[a-z!@#%])|%\w+%|\*+$|\.{3}|\d{1,5}$|(?:true|false|null|none|nil|undefined|string)\b)/i;
/** `<your token>`, `(not set)`, `{name}_suffix`. A letter after a digit is rare in these, and usual in a password. */
const BRACKETED_PLACEHOLDER = /^(?![^]*\d[a-z])(?:[<{[(][^]*[>}\])]$|\{[\w.]+\})|^\{\{|^<[\w -]+>$/i;
/** A call, an index, a list or a group may start so, and so may a password. */
const OPENS_A_BRACKET = /^(?:[\w.]*[([]|[{<])/;
const LONGEST_EXPRESSION = 200;
/** In a shell's or a `.env` file's `NAME=value`, brackets are code only in one of these forms. */
const PLAINLY_CODE = new RegExp(
  [
    // It goes on, past a space or a quote.
    /^[^)\]}>]*$|[([{,:=]$/,
    // A member, a name of several words, or a call with nothing in it.
    /^[\w({]*[a-z\d][._][A-Za-z][\w.]*[([)}]|[)\]]\.[a-z]{2}|^[a-z]{3,}[A-Z][a-z]{2}[A-Za-z]*\d?\(|\(\)[,)]*$/,
    // A word with words or small numbers.
    /^[A-Za-z]{3,}(?:[([](?:[A-Za-z_.]+|[-:\d]{1,3})[)\]])+[)\]}`]*$/,
  ].map(({ source }) => source).join("|"),
);
/** One of these is in every match of `PRIVATE_KEY`, `PLACED` and `LABELLED`, and most texts have none. */
const NEAR_A_SECRET =
  /(?:secret|token|pass(?:w(?:or)?d|phrase)?|pwd|key|credentials?|auth)[-_\\"' \t:=>]|:\/\/[^\s:/@]{0,100}:|hooks\.slack|webhooks\/|sig=|signature=|bearer |basic |cookie:|-u |--user |mysql|mariadb|docker login|redis-cli/i;
const SHORTEST_RANDOM_RUN = 32;
/** Most long runs are paths, with fewer capitals than this. */
const FEWEST_CAPITALS = 5;
const LONG_RUN = /(?<![\w+/-])[\w+/-]{32,}={0,2}/g;
const IN_A_RUN = Uint8Array.from({ length: 128 }, (_, code) => +/[\w+/-]/.test(String.fromCharCode(code)));
const WORD = /[A-Z]?(?=[a-z]{0,3}[aeiou])[a-z]{3,}|(?<![A-Za-z\d])[A-Z]{3,}(?![A-Za-z\d])/g;
/** Digests and public keys look as random as secrets do. */
const DIGEST_MARK = /(?:sha\d{1,3}[-:]|h1:|ed25519:|ssh-\w{3,7} )$/i;
/** A reader keeps the two ends of a long text, and a secret that was cut there fits no pattern. */
const AT_A_GAP = /(?<!\S)\S*\n\[\.{3}\]\n\S*/g;

export function withoutSecrets(text: string): string {
  if (text.length < 10) return text;
  const whole = text.includes(GAP) ? text.replace(AT_A_GAP, GAP) : text;
  let clean = NEAR_A_TOKEN.test(whole) ? whole.replace(TOKEN, withoutToken) : whole;
  if (NEAR_A_SECRET.test(clean)) {
    clean = clean.replace(PRIVATE_KEY, REMOVED);
    clean = withoutLabelled(PLACED.reduce((rest, pattern) => rest.replace(pattern, `$1${REMOVED}`), clean));
  }
  return mayHoldRandomRun(clean) ? clean.replace(LONG_RUN, withoutRandom) : clean;
}

/** Whether a long run has capitals enough. It leaps over prose, where a pattern tries every letter. */
function mayHoldRandomRun(text: string): boolean {
  const isInRun = (at: number): boolean => text.charCodeAt(at) < 128 && IN_A_RUN[text.charCodeAt(at)] === 1;
  for (let start = 0; start + SHORTEST_RANDOM_RUN <= text.length;) {
    let at = start + SHORTEST_RANDOM_RUN - 1;
    while (at >= start && isInRun(at)) at--;
    if (at < start) {
      let capitals = 0;
      for (at = start; at < text.length && isInRun(at); at++) {
        const code = text.charCodeAt(at);
        if (code >= 65 && code <= 90 && ++capitals === FEWEST_CAPITALS) return true;
      }
    }
    start = at + 1;
  }
  return false;
}

function withoutToken(token: string, afterPrefix: string | undefined): string {
  // A short prefix may be someone's initials, or a library's.
  const mayBeName = afterPrefix !== undefined && token.length - afterPrefix.length <= 4;
  return mayBeName && isName(afterPrefix) ? token : REMOVED;
}

/** Whether it is several parts, most of them words or small numbers, and none long enough to be a key. */
function isName(text: string): boolean {
  const parts = text.split(/[_.-]+/);
  const odd = parts.filter((part) => !PART_OF_A_NAME.test(part)).join("");
  return parts.length > 1 && odd.length <= Math.min(10, text.length / 2.5) &&
    parts.every((part) => part.length <= 20) && !looksRandom(text);
}

function withoutRandom(run: string, at: number, text: string): string {
  if (!mayHoldRandomRun(run) || /^sha\d{1,3}-/.test(run)) return run;
  if (DIGEST_MARK.test(text.slice(Math.max(0, at - 12), at))) return run;
  return looksRandom(run) ? REMOVED : run.replace(/[^/]{32,}/g, (part) => looksRandom(part) ? REMOVED : part);
}

/** The start of a text, made plain and without secrets. It may be longer than `maxLength`. */
export function cleanStart(text: string, maxLength: number): string {
  const length = 2 * maxLength + 100;
  if (text.length <= length) return withoutSecrets(plainText(text));
  // The last word may be a part of a secret.
  return withoutSecrets(plainText(text.slice(0, length))).replace(/\s\S{1,200}$/, " …");
}

/** Somebody's words as a result may quote them: on one line, without secrets, and cut to `maxLength`. */
export function excerpt(text: string, maxLength: number): string {
  return oneLine(cleanStart(text.trimStart(), maxLength), maxLength);
}

function withoutLabelled(text: string): string {
  let [clean, done] = ["", 0];
  for (
    const { 0: lead, 1: label = "", 2: rest = "", 3: joint = "", 4: value = "", index } of text.matchAll(
      LABELLED,
    )
  ) {
    if (index < done || ABOUT_A_SECRET.test(rest)) continue;
    const [, open = "", inner = "", close = ""] = /^(\\?["'])([^]*?)(\\?["'])?$/.exec(value) ??
      ["", "", value];
    const name = /[\w-]*$/.exec(text.slice(Math.max(0, index - 30), index))![0] + label + rest;
    const start = index + lead.length;
    if (!holdsSecret(name, joint, inner, open !== "")) continue;
    const mayBeCode = open === "" && OPENS_A_BRACKET.test(value) &&
      (joint !== "=" || name !== name.toUpperCase() || PLAINLY_CODE.test(value.slice(0, LONGEST_EXPRESSION)));
    if (mayBeCode && isCode(text.slice(start, start + LONGEST_EXPRESSION))) continue;
    clean += text.slice(done, index) + lead + open + REMOVED + close;
    done = value.length < JUDGED_LENGTH ? start + value.length : endOfBareValue(text, start + value.length);
  }
  return clean + text.slice(done);
}

function endOfBareValue(text: string, from: number): number {
  let end = MORE_OF_A_VALUE.lastIndex = from;
  while (MORE_OF_A_VALUE.test(text)) end = MORE_OF_A_VALUE.lastIndex;
  return end;
}

/** Whether what follows a secret's name is a secret, and not code or prose about one. */
function holdsSecret(name: string, joint: string, value: string, isQuoted: boolean): boolean {
  if (value.length < 4 || PLACEHOLDER.test(value) || /^(?:OLD)?PWD$/.test(name)) return false;
  if (value.startsWith(REMOVED) || BRACKETED_PLACEHOLDER.test(value)) return false;
  const isMixed = /\d/.test(value) && /[a-z]/i.test(value) ||
    /[a-z][A-Z].{0,8}[a-z][A-Z]/.test(value) && looksRandom(value);
  if (joint.trim() === "") {
    if (name.startsWith("--")) return !value.startsWith("-");
    return isMixed && value.length >= 16 && /^[\w+/=-]+$/.test(value) &&
      (/[_-]/.test(name) || !/[_/-]/.test(value));
  }
  // `Unexpected token: 'else'` is a parser's.
  if (isQuoted) return !(name === "token" && joint === ": " && !isMixed);
  if (joint === "=") {
    return name === name.toUpperCase() || isMixed ||
      !OPENS_A_BRACKET.test(value) && !/^[a-z_.]+[,);]|^\w+[._]\w/i.test(value) && value !== name;
  }
  return value.length >= 8 && (isMixed || joint === ":" && name.includes("-"));
}

/** Whether the expression at the start of a text uses brackets as code does: in pairs, with no word right after one. */
function isCode(text: string): boolean {
  const line = text.split(/\n|\\n/, 1)[0]!;
  // Go's types put a word after a bracket.
  if (/^(?:map\[\w+\]|\[\d*\])[a-z*[]/.test(line)) return true;
  const closers: string[] = [];
  for (const { 0: sign, index } of line.matchAll(line.startsWith("<") ? /[<>\s]/g : /[()[\]{}\s"'`]/g)) {
    const opened = "([{<".indexOf(sign);
    if (opened !== -1) closers.push(")]}>"[opened]!);
    // The expression is over, or holds a string, as no bare password does.
    else if (!")]}>".includes(sign)) {
      if (closers.length === 0 || sign.trim() !== "" && /[([{,:= ]/.test(line[index - 1]!)) return true;
    } else if (closers.length > 0 && (closers.pop() !== sign || /\w/.test(line[index + 1] ?? ""))) {
      return false;
    }
  }
  return closers.length === 0 || /[([{,]\s*$/.test(line);
}

/** For paths and names, where a long random run is ordinary and only a marked token is a secret. */
export function withoutTokens(text: string): string {
  return text.replace(
    TOKEN,
    (token, afterPrefix) => /[A-Za-z\d]{16}/.test(token) ? withoutToken(token, afterPrefix) : token,
  );
}

/** Random base64 has both cases in plenty and few stretches that can be pronounced, unlike a name or a path. */
function looksRandom(run: string): boolean {
  const share = (pattern: RegExp): number => 1 - run.replace(pattern, "").length / run.length;
  return share(/[A-Z]/g) > 0.14 && share(/[a-z]/g) > 0.14 && share(WORD) < 0.5;
}
