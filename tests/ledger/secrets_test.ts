import assert from "node:assert/strict";
import { withoutSecrets, withoutTokens } from "../../src/ledger/secrets.ts";

const BODY = ["q7Zr", "4kXw", "9TmB", "2vLp", "8NcY", "5hJd", "3GsF", "6aWe", "1uRi"].join("");

Deno.test("key-shaped strings are removed, and the words around them stay", () => {
  const prefixes = [
    "sk-",
    "sk-ant-api03-",
    "ghp_",
    "github_pat_",
    "xoxb-",
    "AIza",
    "hf_",
    "npm_",
    "sk_live_",
    "eyJ",
    "",
  ];
  for (const prefix of prefixes) {
    assert.equal(withoutSecrets(`use ${prefix}${BODY} for it`), "use [secret] for it");
  }
  assert.equal(withoutSecrets(`id ${"AKIA"}${"Q7ZR".repeat(4)}`), "id [secret]");
  const fence = (word: string) => `-----${word} RSA ${"PRIVATE"} KEY-----`;
  assert.equal(withoutSecrets(`a ${fence("BEGIN")}\nabc\n${fence("END")} b`), "a [secret] b");
  assert.equal(withoutSecrets(`a ${fence("BEGIN")} cut short`), "a [secret]");
});

Deno.test("a value is removed where its label says that it is secret", () => {
  const value = ["plum", "tree", "42xyzxyz"].join("");
  const forms = [
    `DB_PASSWORD=${value} npm test`,
    `export STRIPE_KEY="${value}"`,
    `{"api_key": "${value}"}`,
    `password: ${value}`,
    `psql postgres://app:${value}@db/shop`,
    `curl -H "Authorization: Bearer ${value}"`,
    `curl -u admin:${value} x`,
    `deploy --token ${value}`,
  ];
  for (const text of forms) assert.equal(withoutSecrets(text), text.replace(value, "[secret]"));
});

Deno.test("ordinary commands, errors and paths stay as they are", () => {
  const ordinary = [
    "git diff 368750cee35f31935640a34ad199e889fc60f1a8",
    "go test -run TestParseHTTP2SettingsFrameWithInvalidLength ./...",
    "SyntaxError: Unexpected token: identifier",
    "API_KEY=$API_KEY npm test",
    "Fix the task-runner-configuration-loader and the password reset page",
    "docker run -u 1000:1000 app",
  ];
  for (const text of ordinary) assert.equal(withoutSecrets(text), text);
  for (
    const path of ["/runs/pypi-server__Eio4fwn.json", "/src/sk-learn-notes-2026-Final/a.py", `/tmp/${BODY}/a`]
  ) {
    assert.equal(withoutTokens(path), path);
  }
  assert.equal(withoutTokens(`/tmp/ghp_${BODY}/a`), "/tmp/[secret]/a");
});

Deno.test("long runs of any one thing are got through, and removal is idempotent", () => {
  for (const unit of [" ", '"', "[", "a", "sk-", "://", "token=", "Bearer ", "-----BEGIN ", "aB3", "-u "]) {
    const once = withoutSecrets(unit.repeat(50_000));
    assert.equal(withoutSecrets(once), once);
  }
});
