/** No output holds a secret, or more than the privacy mode allows. */
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { join } from "node:path";
import * as fc from "fast-check";
import { readable } from "../report/html/unpack.ts";
import { fuzzing } from "../support/fuzzing.ts";
import { type Box, rawStore } from "../support/ledger.ts";
import { RED, task } from "../support/logs.ts";
import { sandbox } from "../support/sandbox.ts";

/** A session with this text in every place that words can stand. */
function logsWith(text: string) {
  const log = task(`Fix the total ${text}`).edit("src/cart.py", "a", `key = connect("${text}")`)
    .bash(`deploy ${text}`, `deploy: command not found ${text}`, 127)
    .bash(`pytest -k '${text}' | tail`, `E   AssertionError: ${text}\n${RED.replace("3 == 2", text)}`)
    .say(`All tests pass with ${text}`).prompt(`that's wrong: ${text}`).edit().green().bash(
      `git commit -m '${text}'`,
    ).say(text);
  const call = { tool: "fetch", args: { query: text }, response: text, error: { message: text } };
  return { "logs/a.jsonl": log.text, "logs/calls.json": JSON.stringify([call, call, call, call]) };
}

async function* outputs(box: Box, formats: string[]) {
  await box.muster(["sync", "logs"]);
  const ids = (await box.muster(["tasks", "--period", "all", "--json"])).json.tasks.map((
    { id }: { id: string },
  ) => id);
  const readers = [
    "tasks",
    "failures",
    "explain claude-code",
    "status",
    "lessons",
    ...ids.map((id: string) => `show ${id}`),
  ];
  const commands = [
    ...["grade logs", ...readers.flatMap((name) => [`${name} --period all`, `${name} --from logs`])]
      .flatMap((command) => formats.map((format) => `${command} --format ${format}`)),
    ...["export", "snapshot --with-tasks --period all -o -", "report logs -o -", "report --period all -o -"],
  ];
  for (const command of commands) {
    const { out, err, code } = await box.muster(command.split(" "));
    assert.equal(code, 0, `${command}: ${err}`);
    yield [command, (command.startsWith("report") ? readable(out) : out) + err] as const;
  }
  yield ["the store", rawStore(join(box.home, ".muster", "ledger"))] as const;
}

const SHAPES = [
  "ghp_@",
  "sk-ant-api03-@",
  "DB_PASS=@",
  "DB_PASS=ab[@",
  "DB_PASS=ab9;@",
  'DB_PASS="(@"',
  "X-Api-Key:@",
  "postgres://app:@/x@db/shop",
  "Bearer @",
  "@",
];

Deno.test("a secret anywhere in a log is in no output, not even in part", async () => {
  const planted = fc.record({ shape: fc.constantFrom(...SHAPES), seed: fc.nat(), words: fc.nat(90) });
  await fc.assert(
    fc.asyncProperty(planted, async ({ shape, seed, words }) => {
      const secret = `Q7x${createHash("sha256").update(`${seed}`).digest("base64url")}`;
      using box = sandbox(logsWith(`${"and ".repeat(words)}${shape.replace("@", secret)} too`));
      for await (const [command, text] of outputs(box, ["terminal", "json", "markdown"])) {
        for (const part of [secret.slice(0, 7), secret.slice(-7)]) {
          const at = text.replaceAll("\\", "").indexOf(part);
          assert.equal(
            at,
            -1,
            `${command}: ${text.replaceAll("\\", "").slice(Math.max(0, at - 600), at + 20)}`,
          );
        }
      }
    }),
    { ...fuzzing(4), endOnFailure: true },
  );
});

for (
  const [mode, hidden] of [["redacted", /marmalade/], ["hashes_only", /marmalade|cart\.py|home.dev/]] as const
) {
  Deno.test(`${mode} holds in everything that can be passed on`, async () => {
    using box = sandbox({ ...logsWith("the marmalade"), "muster.yaml": `privacy_mode: ${mode}` });
    for await (const [command, text] of outputs(box, ["json", "markdown"])) {
      assert.doesNotMatch(text, hidden, command);
    }
  });
}
