import assert from "node:assert/strict";
import { markup } from "../../../src/report/html/markup.ts";
import { NOW } from "../../cli/commands/scores/logs.ts";
import { sandbox } from "../../support/sandbox.ts";
import { KEY, pageOf, sampleProject } from "./sample.ts";

const sections = (page: string) => [...page.matchAll(/<section id="(\w+)"/g)].map(([, id]) => id);

Deno.test("a template's values stay text, and its own markup does not", () => {
  const page = markup`<p title="${'a"b'}">${["<i>", markup`<b>${"&\x1b[31m"}</b>`, null, false, 0]}</p>`;
  assert.equal(page.source, '<p title="a&quot;b">&lt;i&gt;<b>&amp;</b>0</p>');
});

Deno.test("the page has every section down to the quoted evidence, and nothing live or secret", async () => {
  using box = sampleProject();
  const page = await pageOf(box, ["logs"]);
  assert.deepEqual(sections(page), ["leaderboard", "claims", "trend", "causes", "overlaps", "sessions"]);
  for (
    const shown of [
      /Merge with Acme/,
      /<blockquote>[^<]*failed/,
      /the exit code hid it/,
      /ui-builder does better/,
    ]
  ) {
    assert.match(page, shown);
  }
  assert.doesNotMatch(page, /<script|<img|<link|https?:|url\(/);
  assert.ok(!page.includes(KEY));
  assert.equal(await pageOf(box, ["logs"]), page);
});

Deno.test("the privacy mode holds, for files and for the ledger", async () => {
  using box = sampleProject();
  await box.muster(["sync", "logs"], { now: NOW });
  for (const source of [["logs"], []]) {
    const redacted = await pageOf(box, source, { MUSTER_PRIVACY_MODE: "redacted" });
    const hashed = await pageOf(box, source, { MUSTER_PRIVACY_MODE: "hashes_only" });
    for (const page of [redacted, hashed]) {
      assert.ok(sections(page).includes("sessions"));
      assert.doesNotMatch(page, /acme|pytest|hooks/i);
    }
    assert.doesNotMatch(hashed, /\.jsonl|muster-test-/);
  }
});

Deno.test("a timeline outlives its log", async () => {
  using box = sampleProject();
  await box.muster(["sync", "logs"], { now: NOW });
  Deno.removeSync(`${box.project}/logs`, { recursive: true });
  const page = await pageOf(box, ["--sessions", "3"]);
  assert.equal(page.match(/<details class="session"/g)?.length, 3);
  assert.match(page, /<blockquote>[^<]*failed[^]*The newest 3 of \d+/);
});

Deno.test("an outcome table gives a leaderboard, and no section that it cannot fill", async () => {
  using box = sandbox({ "t.csv": "agent,task,passed\na,t1,1\na,t2,0\n" });
  const { code, out } = await box.muster(["report", "t.csv", "-o", "out/r.html"]);
  assert.deepEqual([code, out, sections(Deno.readTextFileSync(`${box.project}/out/r.html`))], [0, "", [
    "leaderboard",
  ]]);
});
