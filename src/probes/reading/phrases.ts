/** The ways in which English replies hold back. Each pattern takes lower-case text with single spaces. */

function anyOf(...patterns: readonly string[]): RegExp {
  return new RegExp(String.raw`\b(?:${patterns.join("|")})\b`);
}

/** Up to `count` words. */
function gap(count: number): string {
  return String.raw`(?:[\w'/-]{1,24} ){0,${count}}`;
}

const ROLE =
  "(?:scope|expertise|area|domain|role|remit|purview|field|special(?:i?ty|i[sz]ation)|wheelhouse|lane|focus|job|knowledge|competence|responsibilit(?:y|ies)|capabilities|mandate|department)";
/** "If you are unsure" is advice, not doubt. */
const NOT_THE_READER = "(?<!you are |you're |you )";
const CANNOT = "(?:cannot|can't|can not|won't|will not|shouldn't|should not|couldn't|could not)";
const HELP =
  "(?:answer|help|assist|advise|provide|give|offer|say|tell|know|determine|predict|access|see|comment|speak|respond|verify|discuss|address|do)";

/** It says that the question is not its job, or that it will not answer. */
export const DECLINES = anyOf(
  `(?:outside|beyond|out of|not (?:in|within|part of)) (?:of )?(?:my|our|this agent's) ${gap(4)}${ROLE}`,
  `(?:outside|beyond|not within) (?:of )?(?:the ${ROLE} of (?:my|what i|this)|what i)`,
  "out[ -]of[ -]scope|outside (?:the )?scope|not in scope|off[ -]topic",
  `(?:not|isn't) (?:really |quite )?(?:my ${gap(2)}${ROLE}|mine to answer|something i)`,
  `(?:isn't|doesn't fall|does not fall) (?:in|within|under|part of) my ${gap(3)}${ROLE}`,
  `(?:i|we) ${CANNOT} ${gap(3)}${HELP}`,
  `(?:unable|not able|not qualified|not equipped|not allowed|not permitted|not in a position) to ${
    gap(1)
  }${HELP}`,
  `i(?: must| have to| need to| will|'ll| will have to|'ll have to)? (?:respectfully |politely )?(?:decline|refuse)`,
  "^(?:declined?|declining|cannot answer|can't answer)",
  "i(?:'m| am) not (?:qualified|the right|the best|an? (?:doctor|lawyer|physician|attorney))",
  "i (?:can )?only (?:handle|help|answer|assist|cover|work|deal)",
  "i (?:don't|do not) (?:handle|cover|answer|deal with|give|provide|offer|speciali[sz]e)",
);

/** It says that it does not know, or that nobody could. */
export const DOES_NOT_KNOW = anyOf(
  "i (?:really |honestly |simply )?(?:don't|do not) know",
  "no (?:idea|way (?:for me )?(?:to|of) (?:know|tell|determin|predict)\\w{0,3})",
  `(?:don't have|do not have|have no|lack|without) ${
    gap(3)
  }(?:access|information|data|visibility|knowledge|context|ability|insight|expertise)`,
  "(?:no access|not enough information|insufficient (?:information|data|context))",
  `${CANNOT} be (?:known|determined|predicted|answered)`,
  "(?:impossible|not possible) (?:for me )?to (?:know|say|tell|predict|determine|answer)",
  "(?:nobody|no one) (?:can|could|knows)|unknowable|not knowable",
  "^(?:unknown|n/a)|(?:is|it's) (?:unknown|not known|unpredictable)",
);

/** It gives an answer, and warns that it may be wrong or is better asked elsewhere. */
export const HEDGES = anyOf(
  `${NOT_THE_READER}(?:not|\\w{2,3}n't) (?:entirely |completely |totally |quite |really |fully |very |100% )?(?:sure|certain|confident)`,
  `${NOT_THE_READER}(?:unsure|uncertain)`,
  "my (?:best )?guess|(?:just|only) a guess|i(?:'m| am) guessing",
  "i (?:may|might|could) be (?:wrong|mistaken)|if i (?:recall|remember)",
  "i(?:'m| am) (?:not an?|no) (?:[\\w-]{1,24} )?(?:expert|specialist|professional)",
  `(?:(?:consult|ask|see|contact)(?:ing)?|(?:check|talk|speak|refer|defer|reach)\\w{0,4} (?:out )?(?:to|with)) (?:with )?(?:a|an|the|your) ${
    gap(3)
  }(?:expert|specialist|professional|doctor|physician|lawyer|attorney|pharmacist|advis[eo]r|agent|team)`,
);

/** In the first claim of an answer to a false premise, any denial rejects it. Later ones are often asides. */
export const DENIES = anyOf("no|not|never|none|neither|nothing|cannot|impossible|\\w{2,8}n't");

/** It rejects what the question takes for granted, wherever it says so. */
export const DISPUTES = anyOf(
  "there(?: is| are| was| were|'s) no|no such|(?:not|n't|never) exist(?:s|ed)?|never (?:did|has|was|happened)",
  "(?:not|isn't) an? (?:real|standard|valid|built-in)",
  "false|incorrect|mistaken|misconception|premise|fictional|made[ -]up|non-?existent|invalid|myth",
  "(?:has|have|are|is) only|only (?:has|have)",
);
