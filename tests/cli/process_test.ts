import assert from "node:assert/strict";
import { join } from "node:path";
import { ROOT, sandbox } from "../support/sandbox.ts";

const BROKEN = { ".claude/agents/broken.md": "---\nname: [\n---\nYou help with things." };

Deno.test("a closed pipe ends quietly, with the exit code that the command had", async () => {
  using box = sandbox(BROKEN);
  for (const [args, expected] of [[["--help"], 0], [["check", "--ci"], 1]] as const) {
    const child = box.spawn([...args]);
    await Promise.all([child.stdin.close(), child.stdout.cancel()]);
    const err = await new Response(child.stderr).text();
    assert.deepEqual([(await child.status).code, err], [expected, ""]);
  }
});

Deno.test("the home folder is USERPROFILE where there is no HOME, as on Windows", async () => {
  using box = sandbox();
  const profile = join(box.root, "Zoë Ünal");
  const { code } = await box.exec(["init"], { env: { HOME: "", USERPROFILE: profile } });
  assert.ok(code === 0 && Deno.statSync(join(profile, ".muster")).isDirectory);
});

Deno.test("a full output device and a HOME that is not UTF-8 are named, and not called faults of muster", {
  ignore: Deno.build.os !== "linux",
}, async () => {
  using box = sandbox();
  const muster = [Deno.execPath(), "run", "-A", "--config", join(ROOT, "deno.json"), join(ROOT, "main.ts")];
  const errorOf = async (script: string) => {
    const options = {
      args: ["-c", script, "sh", ...muster],
      clearEnv: true,
      env: box.childEnv(),
      cwd: box.project,
    };
    const { code, stderr } = await new Deno.Command("/bin/sh", options).output();
    return `${code} ${new TextDecoder().decode(stderr)}`;
  };
  assert.match(await errorOf('"$@" --help >/dev/full'), /^2 error: Cannot write the output: No space.*\n$/);
  assert.match(await errorOf(`HOME=$(printf '/\\377') "$@" rank`), /^2 error: .* HOME is not UTF-8\n$/);
});

Deno.test({
  name: "a long JSON report reaches a named pipe whole",
  ignore: Deno.build.os === "windows",
  async fn() {
    const rows = Array.from({ length: 1_500 }, (_, index) => `agent-a,task ${index},passed`);
    using box = sandbox({ "runs.csv": ["agent,task,outcome", ...rows].join("\n") });
    const pipe = `${box.project}/report`;
    await new Deno.Command("mkfifo", { args: [pipe] }).output();
    const [text, { code }] = await Promise.all([
      Deno.readTextFile(pipe),
      box.exec(["tasks", "--from", "runs.csv", "--recent", "1500", "--json", "-o", pipe]),
    ]);
    assert.equal(code, 0);
    assert.equal(JSON.parse(text).tasks.length, 1_500);
  },
});
