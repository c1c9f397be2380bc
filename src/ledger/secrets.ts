/** Finds key-shaped strings. Every repetition is bounded or cannot backtrack, so the time is linear. */

const REMOVED = "[secret]";

/** Tokens that their issuers mark with a prefix. */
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
  "AIza",
  "GOCSPX-",
  "ya29\\.",
  "SG\\.",
  "dckr_pat_",
  "hvs\\.",
  "AGE-SECRET-KEY-",
];
const TOKEN = new RegExp(
  `(?<![A-Za-z0-9])(?:(?:${PREFIXES.join("|")})[\\w.-]{16,}|A[KS]IA[0-9A-Z]{12,}|eyJ[\\w.-]{24,})`,
  "g",
);
const PRIVATE_KEY =
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----[^]*?(?:-----END [A-Z ]{1,50}-----|$)/g;

/** In each, the first group leads up to a secret, and stays. */
const LABELLED: readonly RegExp[] = [
  /(:\/\/[^\s:/@]{0,100}:)[^\s/@]{1,300}(?=@)/g,
  /(\b(?:Bearer|Basic|token) {1,4})(?=[\w.~+/=-]{0,60}[\d=])[\w.~+/=-]{16,}/gi,
  /((?:secret|token|passw(?:or)?d|passphrase|(?:api|access|private|signing|secret|account|_)[_-]?key|credentials?)(?:=|\\?["']? ?[:=] ?\\?["']))[^\s"'\\&;$][^\s"'\\&;]{3,}/gi,
  /((?:secret|token|passw(?:or)?d|(?:api|access)[_-]?key) ?[:=] )(?=\S{0,40}\d)[^\s"'&;]{8,}/gi,
  /(--(?:password|token|secret|api-key) ["']?)[^\s"'$-][^\s"']{3,}/gi,
  /((?:^|\s)(?:-u|--user) ["']?[\w.@-]{1,60}:)(?!\d{1,6}\b)[^\s"'$]{4,}/g,
];
const LONG_RUN = /[A-Za-z0-9+]{32,}={0,2}/g;

export function withoutSecrets(text: string): string {
  if (text.length < 10) return text;
  const unmarked = text.replace(PRIVATE_KEY, REMOVED).replace(TOKEN, REMOVED);
  return LABELLED.reduce((clean, pattern) => clean.replace(pattern, `$1${REMOVED}`), unmarked)
    .replace(LONG_RUN, (run) => looksRandom(run) ? REMOVED : run);
}

/** For paths and names, where a long random run is ordinary and only a marked token is a secret. */
export function withoutTokens(text: string): string {
  return text.replace(
    TOKEN,
    (token) => /[A-Za-z\d]{16}/.test(token) ? REMOVED : token,
  );
}

/** Random base64 changes between cases and digits about twice as often as a camel-case name does. */
function looksRandom(run: string): boolean {
  const stretches = run.match(/[a-z]+|[A-Z]+|\d+/g)?.length ?? 0;
  return /\d/.test(run) && /[a-z]/.test(run) && /[A-Z]/.test(run) && stretches > run.length * 0.45;
}
