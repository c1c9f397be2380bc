import assert from "node:assert/strict";
import { matchText } from "../../src/check/match.ts";
import { agent, check, definitionsIn, found, skill } from "./support.ts";

const REVIEWS = "Reviews pull requests for bugs, style problems and missing tests before merge.";
const REVIEWS_TOO = "Reviews each pull request for bugs, missing tests and style issues before a merge.";
const GARDEN = "Prune the roses in March, and water the tomatoes every evening.";
const BAKERY = "Knead the dough twice, and bake the loaf until its crust is dark.";

/** Agents on subjects that have nothing to do with each other. */
function strangers(count: number) {
  const word = (seed: number) =>
    "zq" + seed.toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[+digit]!) + "k";
  const entries = Array.from({ length: count }, (_, index) => {
    const own = [0, 1, 2, 3, 4].map((offset) => word(index * 5 + offset)).join(" ");
    return agent(`stranger-${index}`, `Use this agent for ${own}.`, `You know ${own}.`);
  });
  return Object.assign({}, ...entries);
}

Deno.test("alike descriptions overlap whatever the bodies, and the shared terms are named", () => {
  const files = { ...agent("first", REVIEWS, GARDEN), ...agent("second", REVIEWS_TOO, BAKERY) };
  const { overlaps: [overlap], findings: [finding] } = check(files);
  assert.equal(finding?.rule, "overlapping-scope");
  assert.match(finding.message, /first and second .*reviews, pull, bugs/);
  assert.deepEqual(finding.locations.map(({ line }) => line), [3, 3]);
  assert.equal(overlap?.jaccard, 1);
  assert.deepEqual(overlap.sharedDomains, ["testing"]);
  assert.ok(overlap.promptSimilarity > 0 && overlap.promptSimilarity < 0.6);
});

Deno.test("one body under distinct descriptions is no overlap", () => {
  const body = `${GARDEN}\n${BAKERY}`;
  const files = {
    ...agent("first", REVIEWS, body),
    ...agent("second", "Translates menus into French.", body),
  };
  assert.deepEqual(check(files).overlaps, []);
});

Deno.test("a differing verb in name and description does not hide an overlap", () => {
  const audits = agent("pr-auditor", REVIEWS_TOO.replace("Reviews", "Audits"), BAKERY);
  assert.equal(found("overlap", { ...agent("code-reviewer", REVIEWS, GARDEN), ...audits }).length, 1);
});

Deno.test("names that differ by a synonym are no family with separate jobs", () => {
  const rest = "slow SQL queries, indexes and query plans.";
  const files = {
    ...agent("sql-tuning", `Tunes ${rest}`, GARDEN),
    ...agent("sql-optimizer", `Optimizes ${rest}`, BAKERY),
  };
  assert.equal(found("overlap", files).length, 1);
});

Deno.test("the same pair is found in a team of two and in one of hundreds", () => {
  for (const size of [0, 300]) {
    const { overlaps, agents } = check({
      ...agent("a", REVIEWS),
      ...agent("b", REVIEWS_TOO),
      ...strangers(size),
    });
    assert.deepEqual(overlaps.map(({ members }) => members.map((each) => each.definition.id)), [["a", "b"]]);
    assert.equal(agents[0]?.nearest[0]?.id, "b");
  }
});

Deno.test("a shared trigger phrase is a finding until a clause settles it", () => {
  const reflect = skill(
    "reflect",
    'Captures lessons into memory. Use when the user says "what did we learn".',
  );
  const retro =
    'Runs a sprint retrospective with a timeline and action items. Triggers: "what did we learn", "retro".';
  const [finding] = found("overlap", { ...reflect, ...skill("retro", retro) });
  assert.equal(finding?.rule, "shared-trigger");
  assert.match(finding.message, /"what did we learn"/);
  const settled = skill("retro", `${retro} Do NOT use for capturing lessons (use reflect).`);
  assert.deepEqual(found("overlap", { ...reflect, ...settled }), []);
});

Deno.test("a quoted title to look up is no trigger phrase", () => {
  const pointer = 'See "When to invoke" below.';
  const files = {
    ...agent("a", `${REVIEWS} ${pointer}`),
    ...agent("b", `Translates menus into French. ${pointer}`),
  };
  assert.deepEqual(found("overlap", files), []);
});

Deno.test("each way of turning work away settles an overlap", () => {
  for (
    const clause of [
      "Do not use for style problems or missing tests in pull requests.",
      "Not for drafts (see quick-look).",
      "For small changes, use quick-look instead.",
      "Don't use this for hotfixes; use quick-look.",
    ]
  ) {
    const files = { ...agent("quick-look", REVIEWS), ...agent("deep-look", `${REVIEWS_TOO} ${clause}`) };
    assert.deepEqual(found("overlap", files), [], clause);
  }
});

Deno.test("a disclaimer about something else settles nothing", () => {
  const files = { ...agent("a1", REVIEWS), ...agent("b1", `${REVIEWS_TOO} Do not use for deployments.`) };
  assert.equal(found("overlap", files).length, 1);
});

Deno.test("what a definition disclaims is neither an overlap nor a domain", () => {
  const migrations = "PostgreSQL database schema migrations and SQL indexes";
  const { overlaps, agents } = check({
    ...agent("styles", `Styles React pages. Do not use for ${migrations}.`, `Do not handle ${migrations}.`),
    ...agent("tables", `Writes ${migrations}.`),
  });
  assert.deepEqual(overlaps, []);
  assert.deepEqual([...agents[0]!.domains.keys()], ["frontend"]);
});

Deno.test("Korean descriptions overlap, unless they name each other", () => {
  const first = "코드 리뷰를 수행하고 보안 취약점과 성능 문제를 찾습니다.";
  const second = "코드 리뷰에서 보안 취약점 및 성능 문제를 검토합니다.";
  const { overlaps } = check({ ...skill("code-check", first), ...skill("safe-check", second) });
  assert.ok(overlaps[0]?.sharedTerms.includes("보안"));
  const named = {
    ...skill("code-check", `${first} safe-check와 다릅니다.`),
    ...skill("safe-check", `${second} code-check 참고.`),
  };
  assert.deepEqual(check(named).overlaps, []);
  assert.deepEqual(
    check({ ...skill("a", first), ...skill("b", "회의록을 요약하고 일정을 정리합니다.") }).overlaps,
    [],
  );
});

Deno.test("definitions from one template do not overlap where each has its own technology or job", () => {
  const template = (name: string) =>
    `Builds servers in ${name} with the official SDK, its transports and tool schemas.`;
  const languages = { ...agent("rust-server", template("Rust")), ...agent("ruby-server", template("Ruby")) };
  assert.deepEqual(check(languages).overlaps, []);
  const family = {
    ...skill("acme-refunds", "Issues Acme refunds through the Acme dashboard for an Acme customer."),
    ...skill("acme-webhooks", "Verifies Acme webhooks and their signatures from the Acme dashboard."),
  };
  assert.deepEqual(check(family).overlaps, []);
});

Deno.test("boilerplate does not decide who is nearest", () => {
  const boilerplate = Array.from(
    { length: 30 },
    (_, line) => `House rule number${line} binds every member${line}.`,
  );
  const house = (name: string, description: string, body: string) =>
    agent(name, description, [...boilerplate, body].join("\n"));
  const { agents } = check({
    ...house("one", "Tends plants.", GARDEN),
    ...house("two", "Makes bread.", BAKERY),
    ...house("three", "Fixes bicycles.", "Oil the chain and true the wheels."),
    ...agent("outsider", "Looks after flowers.", "Water the roses and prune the tomatoes."),
  });
  assert.equal(agents[0]?.nearest[0]?.id, "outsider");
});

Deno.test("only definitions that one host chooses between overlap", () => {
  const text = (name: string) => `---\nname: ${name}\ndescription: ${REVIEWS}\n---\nYou review.`;
  const count = (path: string, other = text("b")) =>
    check({ ".claude/agents/a.md": text("a"), [path]: other }).overlaps.length;
  assert.equal(count(".claude/agents/team/b.md"), 1);
  assert.equal(count("plugins/review/agents/b.md"), 1);
  assert.equal(count(".github/agents/b.agent.md"), 0);
  assert.equal(count(".claude/rules/b.md"), 0);
  assert.equal(count(".claude/agents/b.md", text("b\ndisable-model-invocation: true")), 0);
  assert.equal(
    check({ "web/.claude/agents/a.md": text("a"), "api/.claude/agents/b.md": text("b") }).overlaps.length,
    0,
  );
});

Deno.test("a cluster is one finding", () => {
  const copies = Array.from({ length: 12 }, (_, index) => agent(`copy-${index}`, REVIEWS));
  const findings = found("overlap", Object.assign({}, ...copies));
  assert.deepEqual(findings.map((finding) => finding.definitions.length), [12]);
});

Deno.test("prompts without a description overlap by what they say", () => {
  const prompt = (text: string) => `system_prompt: ${text}`;
  const { overlaps } = check({
    "api.yaml": prompt("You are a backend engineer. You design REST APIs and tune PostgreSQL databases."),
    "server.yaml": prompt("You build backend services, with REST API design and PostgreSQL query tuning."),
    "ui.yaml": prompt("You are a frontend engineer. You build React components and CSS layouts."),
  });
  assert.deepEqual(overlaps.map(({ members }) => members.map((each) => each.definition.id)), [[
    "api",
    "server",
  ]]);
});

Deno.test("free text is matched by words and domains, and not to one that disclaims it", () => {
  const team = definitionsIn({
    ...agent("keeper", "Looks after the database."),
    ...agent("painter", "Styles React pages. Do not use for slow Postgres queries."),
  });
  const best = (text: string) => matchText(text, team).map((match) => match.definition.id);
  assert.deepEqual(best("speed up a slow Postgres query"), ["keeper"]);
  assert.deepEqual(matchText("restyle the React page", team)[0]?.sharedTerms, ["react", "page"]);
  assert.deepEqual(best("bake a loaf"), []);
});
