import assert from "node:assert/strict";
import { join } from "node:path";
import { sandbox } from "../support/sandbox.ts";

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
