import assert from "node:assert/strict";
import { join } from "node:path";
import { type Json, task } from "../support/logs.ts";
import { sandbox } from "../support/sandbox.ts";

const LOGS = "~/.claude/projects/p";

Deno.test("doctor counts what each host's folder holds, and names what was not understood", async () => {
  using box = sandbox({
    [`${LOGS}/s1.jsonl`]: `${task().edit().green().text}{"type":"hologram"}\n`,
    [`${LOGS}/s2.jsonl`]: '{"type":"queue-operation","sessionId":"s2"}\n',
    [`${LOGS}/s3.jsonl`]: "not a log\n",
  });
  const { json, code } = await box.muster(["doctor", "--ci"]);
  const of = (name: string) => json.hosts.find(({ host }: Json) => host === name);
  assert.partialDeepStrictEqual(of("claude-code"), {
    folders: [join(box.home, ".claude/projects")],
    logs: 3,
    logsRead: 1,
    logsEmpty: 1,
    sessions: 1,
    unknownRecords: { hologram: 1 },
    skipped: [{ reason: "line 1 is not valid JSON" }],
    hook: { installed: false },
  });
  assert.deepEqual([code, of("codex").folders, of("pi").hook], [1, [], null]);
  const { out } = await box.muster(["doctor"]);
  for (const { lookedIn } of json.hosts) assert.ok(out.includes(lookedIn[0].replace(box.home, "~")), out);
  assert.match(
    out,
    /Claude Code +3 +2 +1 +1 +no +~\/\.claude\/projects[^]*s3\.jsonl: line 1[^]*hologram: 1[^]*--install claude-code/,
  );
});

Deno.test("doctor finds the hook in the project or the home folder, and knows when it cannot run", async () => {
  using box = sandbox({
    "bin/muster": "",
    "~/.codex/hooks.json": '{"hooks":{"Stop":[{"hooks":[{"command":"muster hook"}]}]}}',
  });
  if (Deno.build.os !== "windows") Deno.chmodSync(join(box.project, "bin/muster"), 0o755);
  await box.muster(["hook", "--install", "gemini"]);
  const { json, code } = await box.muster(["doctor", "--ci"], { env: { PATH: join(box.project, "bin") } });
  assert.deepEqual(json.hosts.filter(({ hook }: Json) => hook?.installed).map(({ host }: Json) => host), [
    "codex",
    "gemini-cli",
  ]);
  assert.deepEqual([code, json.git, (await box.muster(["doctor", "--ci"])).code], [0, {
    path: null,
    repository: null,
    fault: null,
  }, 1]);
});

Deno.test("doctor names the log that has a bad line", async () => {
  using box = sandbox({
    [`${LOGS}/s1.jsonl`]: task().edit().green().text.replace("\n", "\n{cut\n"),
    [`${LOGS}/s2.jsonl`]: task("Add tax", "s2").edit().green().text,
  });
  const { out } = await box.muster(["doctor"]);
  assert.match(out, /1 line could not be read\.\s.*s1\.jsonl: 1 bad line/);
  assert.doesNotMatch(out, /s2\.jsonl/);
});
