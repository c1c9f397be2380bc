import assert from "node:assert/strict";
import { join } from "node:path";
import * as fc from "fast-check";
import { missingEvents, withHook, withoutHook } from "../../src/sessions/hosts/hook_settings.ts";
import { hostNamed, HOSTS } from "../../src/sessions/hosts/hosts.ts";
import { tryStat } from "../../src/sources/files.ts";
import { fuzzing } from "../support/fuzzing.ts";
import { sandbox } from "../support/sandbox.ts";

const SETTINGS = ".claude/settings.json";
const THEIRS = `{
\t// Ours, for the whole team.
\t"env": {
\t\t"TOKEN": "not-to-be-shown"
\t},
\t"hooks": {
\t\t"Stop": [
\t\t\t{
\t\t\t\t"hooks": [
\t\t\t\t\t{
\t\t\t\t\t\t"command": "make lint"
\t\t\t\t\t}
\t\t\t\t]
\t\t\t}
\t\t]
\t}
}
`.replaceAll("\n", "\r\n");

Deno.test("installing keeps all else, shows only what it added, and is undone to the byte", async () => {
  using box = sandbox({ [SETTINGS]: THEIRS, ".git/HEAD": "", "src/a.py": "" });
  const path = join(box.project, SETTINGS);
  Deno.chmodSync(path, 0o640);
  const hook = (flag: string) => box.muster(["hook", flag, "claude"], { cwd: join(box.project, "src") });
  const { out } = await hook("--install");
  assert.match(
    out,
    /^Added the stop hook for Claude Code[^]*\+\s+"command": "muster hook"[^]*PATH[^]*--uninstall claude-code/,
  );
  assert.doesNotMatch(out, /not-to-be-shown|make lint|^\s*- +["{[]/m);
  assert.match(out, /\n\n\s+"hooks": \{\n\s+"Stop": \[\n\+\s+\{\n[^]*\}\n\s+\],\n\+\s+"SubagentStop"/);
  const installed = Deno.readTextFileSync(path);
  assert.match(installed, /Ours, for[^]*make lint[^]*muster hook[^]*SubagentStop[^]*muster hook/);
  assert.match((await hook("--install")).out, /already in/);
  assert.deepEqual([Deno.readTextFileSync(path), Deno.statSync(path).mode! & 0o777], [installed, 0o640]);
  assert.match((await hook("--uninstall")).out, /^Removed[^]*\n\s+"Stop": \[\n-\s+\{\n/);
  assert.equal(Deno.readTextFileSync(path), THEIRS);
});

Deno.test("every host's hook is installed into nothing, and leaves no file behind", async () => {
  for (const { name, hook } of HOSTS.filter(({ hook }) => hook !== undefined)) {
    using box = sandbox();
    const path = join(box.project, hook!.files.at(-1)!.path);
    const { out } = await box.muster(["hook", "--install", name]);
    if (name === "codex") assert.match(out, /trust the hook in \/hooks/);
    assert.deepEqual(Object.keys(JSON.parse(Deno.readTextFileSync(path)).hooks), hook!.events);
    await box.muster(["hook", "--uninstall", name]);
    assert.equal(tryStat(path), null);
  }
});

Deno.test("Droid's own hooks file is used where there is one", async () => {
  using box = sandbox({ ".factory/hooks.json": '{ "PreToolUse": [] }' });
  await box.muster(["hook", "--install", "droid"]);
  assert.deepEqual(Object.keys(JSON.parse(Deno.readTextFileSync(join(box.project, ".factory/hooks.json")))), [
    "PreToolUse",
    "Stop",
  ]);
});

Deno.test("what cannot be merged is left alone, with the cause and exit 2", async () => {
  const cases = {
    '{\n"a": ': /not valid JSON at line 2/,
    "[]": /not hold a JSON object/,
    '{"hooks":{"Stop":{}}}': /"Stop" is not a list/,
  };
  for (const [text, cause] of Object.entries(cases)) {
    using box = sandbox({ [SETTINGS]: text });
    const { code, err } = await box.muster(["hook", "--install", "claude-code"]);
    assert.match(err, cause);
    assert.deepEqual([code, Deno.readTextFileSync(join(box.project, SETTINGS))], [2, text]);
  }
  using box = sandbox();
  assert.match(
    (await box.muster(["hook", "--install", "cursor"])).err,
    /logs hold no results.*Choose from: claude-code, codex/,
  );
});

Deno.test("a command of the person's own that runs the hook is neither doubled nor removed", async () => {
  const own = [{ hooks: [{ command: "tee log | muster hook" }] }];
  const text = JSON.stringify({ hooks: { Stop: own, SubagentStop: own } });
  using box = sandbox({ [SETTINGS]: text });
  assert.match((await box.muster(["hook", "--install", "claude-code"])).out, /already/);
  assert.match((await box.muster(["hook", "--uninstall", "claude-code"])).out, /still runs the hook/);
  assert.equal(Deno.readTextFileSync(join(box.project, SETTINGS)), text);
});

Deno.test("any settings come through an install and its undo with the same content", async () => {
  const hook = hostNamed("claude-code")!.hook!;
  const file = hook.files[0]!;
  const groups = fc.array(
    fc.record({ hooks: fc.array(fc.record({ command: fc.string() }), { minLength: 1, maxLength: 2 }) }),
    { minLength: 1, maxLength: 2 },
  );
  const hooks = fc.dictionary(fc.constantFrom("Stop", "SubagentStop", "PreToolUse"), groups, { minKeys: 1 });
  const settings = fc.record({ first: fc.jsonValue(), hooks, last: fc.string() }, {
    requiredKeys: ["first"],
  });
  await fc.assert(
    fc.property(settings, fc.constantFrom("", "  ", "\t"), (value, indent) => {
      const text = JSON.stringify(value, null, indent);
      const installed = withHook(text, hook, file);
      assert.deepEqual(missingEvents(installed, hook, file), []);
      assert.deepEqual(JSON.parse(withoutHook(installed, hook, file)!), JSON.parse(text));
    }),
    fuzzing(100),
  );
});
