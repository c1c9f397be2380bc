import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import type { Story } from "../../../src/app/report/stories.ts";
import { reportPage } from "../../../src/report/html/page.tsx";
import { NOW } from "../../cli/commands/scores/logs.ts";
import { sandbox } from "../../support/sandbox.ts";
import { KEY, LONG_REQUEST, pageOf, sampleProject } from "./sample.ts";
import { readable, unpack } from "./unpack.ts";

const textOf = (page: string) => page.replace(/<(script|style)[^]*?<\/\1>|<[^>]+>/g, "");

Deno.test("without scripts the page answers in sentences, and it holds nothing live or secret", async () => {
  using box = sampleProject();
  const page = await pageOf(box, ["logs"]);
  for (
    const shown of [
      /\d{4}-\d\d-\d\d to \d{4}-\d\d-\d\d/,
      /19 held up and 12 did not, of 32 tasks/,
      /contradicted claim in 3/,
      /ui-builder \(100%\) held up more often than [^.]*ui-fixer \(20%\)/,
      /\$[\d.]+ at list prices/,
    ]
  ) assert.match(textOf(page), shown);
  assert.doesNotMatch(page, /<img|<link|unsafe-inline/);
  assert.match(readable(page), /Merge with Acme/);
  assert.ok(!readable(page).includes(KEY));
  assert.equal(await pageOf(box, ["logs"]), page);
});

Deno.test("the privacy mode holds, for files and for the ledger", async () => {
  using box = sampleProject();
  box.write("logs/acme.jsonl", "acme");
  await box.muster(["sync", "logs"], { now: NOW });
  for (const source of [["logs"], [], ["--project", "."]]) {
    const redacted = await pageOf(box, source, { MUSTER_PRIVACY_MODE: "redacted" });
    const hashed = await pageOf(box, source, { MUSTER_PRIVACY_MODE: "hashes_only" });
    for (const page of [redacted, hashed]) {
      assert.match(textOf(page), /19 held up and 12 did not/);
      assert.doesNotMatch(readable(page), /acme|pytest|hooks|cents/i);
    }
    assert.doesNotMatch(readable(hashed), /\.jsonl|muster-test-|fix-a/);
  }
});

Deno.test("a task's story and its alarms outlive its log, and keep to --as-of", async () => {
  using box = sampleProject();
  await box.muster(["sync", "logs"], { now: NOW });
  Deno.removeSync(`${box.project}/logs`, { recursive: true });
  const { data, stories } = unpack(await pageOf(box));
  assert.equal(stories.length, data.tasks.length);
  const story = stories.find(({ index }) => data.tasks[index]!.branch === "fix-a")!;
  const shown = (await box.muster(["show", data.tasks[story.index]!.id, "--json"], { now: NOW })).json;
  assert.ok(story.request.endsWith(LONG_REQUEST));
  for (const key of ["request", "events", "commits", "resume", "logExists"] as const) {
    assert.deepEqual(story[key], shown[key]);
  }
  const earlier = new Date(NOW - 3.5 * 86_400_000).toISOString();
  assert.match(textOf(await pageOf(box, ["--as-of", earlier])), /contradicted claim in 2/);
});

Deno.test("--sessions limits the timelines and no figure, and the page says so", async () => {
  using box = sampleProject();
  const page = await pageOf(box, ["logs", "--sessions", "3"]);
  const { data, stories } = unpack(page);
  assert.equal(new Set(stories.map(({ index }) => data.tasks[index]!.session)).size, 3);
  assert.deepEqual(data.tasks.filter((task) => "evidence" in task || "detail" in task), []);
  assert.match(
    textOf(page),
    new RegExp(`12 did not[^]*no timeline for ${data.tasks.length - stories.length} tasks`),
  );
});

Deno.test("a full page takes no more stories", async () => {
  using box = sampleProject();
  const { data, stories: [story] } = unpack(await pageOf(box, ["logs"]));
  let taken = 0;
  async function* endless(): AsyncGenerator<Story> {
    while (true) yield { ...story!, index: taken++, request: crypto.randomUUID() };
  }
  const page = await reportPage({ data, basis: data.basis, skipped: [], stories: endless() }, 50_000);
  const { length } = unpack(page).stories;
  assert.ok(length > 100 && length < taken && length < 2_000, `${length} of ${taken}`);
});

Deno.test("skipped files are named with their reason", async () => {
  using box = sampleProject();
  for (let index = 0; index < 12; index++) box.write(`logs/bad-${index}.jsonl`, "{ not json");
  const { out, err } = await box.muster(["report", "logs", "-o", "-"], { now: NOW });
  const reason = /skipped \S*bad-0.jsonl: (.*)/.exec(err)![1]!;
  assert.ok(textOf(out).includes(`12 files skipped${reason}`));
  assert.match(out, /bad-9\.jsonl/);
  assert.match(err, /2 more: the page lists them/);
});

Deno.test("an outcome table gives a leaderboard, and no answer that it cannot fill", async () => {
  using box = sandbox({ "t.csv": "agent,task,passed\na,t1,1\na,t2,0\n" });
  const { code, out } = await box.muster(["report", "t.csv", "-o", "out/r.html"]);
  const text = textOf(Deno.readTextFileSync(`${box.project}/out/r.html`));
  assert.deepEqual([code, out], [0, ""]);
  assert.match(text, /1 held up and 1 did not[^]*Leaderboard/);
  assert.doesNotMatch(text, /cost/);
});

Deno.test({ name: "--open hands the page to the browser", ignore: Deno.build.os === "windows" }, async () => {
  using box = sandbox({ "t.csv": "agent,task,passed\na,t1,1\n" });
  const browser = box.write("browser", '#!/bin/sh\nprintf %s "$1" > "$0.opened"\n');
  Deno.chmodSync(browser, 0o755);
  const open = (BROWSER: string) =>
    box.muster(["report", "t.csv", "--open", "-o", "a b.html"], { env: { BROWSER } });
  await open(browser);
  assert.equal(Deno.readTextFileSync(`${browser}.opened`), pathToFileURL(`${box.project}/a b.html`).href);
  const missing = await open(`${browser}-gone`);
  assert.equal(missing.code, 0);
  assert.match(missing.err, /could not open the page.*a%20b\.html/);
  assert.equal((await box.muster(["report", "t.csv", "--open", "-o", "-"])).code, 2);
});
