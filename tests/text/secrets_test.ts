import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import * as fc from "fast-check";
import { bounded } from "../../src/text/bounded.ts";
import { excerpt, withoutSecrets, withoutTokens } from "../../src/text/secrets.ts";
import { fuzzing } from "../support/fuzzing.ts";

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
    `db_password      = "${value}"`,
    `password:\t${value}`,
    `os.environ["API_KEY"] = "${value}"`,
    `const dbPassword: string = "${value}";`,
    `<password>${value}</password>`,
    `DB_PASS=${value}&&make`,
    `deploy --token ${value}`,
    ...["SECRET_KEY_BASE", "JWT_SECRET_PROD", "DB_PASS", "MYSQL_PWD", "PGPASSWORD"].map((name) =>
      `${name}=${value} rake`
    ),
    `curl -H 'X-Api-Key:${value}' x`,
    `aws configure set aws_secret_access_key ${value}`,
    `mysql -u app -p${value} shop`,
    `Server=db;Uid=app;Pwd=${value};`,
    `{\\"client_secret\\":\\"${value}\\"}`,
    `https://shop.example/hook?access_token=${value}&page=2`,
  ];
  for (const text of forms) assert.equal(withoutSecrets(text), text.replace(value, "[secret]"));
});

Deno.test("a password may hold spaces, quotes and signs", () => {
  assert.equal(withoutSecrets("DB_PASS=p7&lumtree make"), "DB_PASS=[secret] make");
  for (const password of ["$3plumtree", 'p\\"lumtree']) {
    assert.equal(withoutSecrets(`{"password": "${password}"}`), `{"password": "[secret]"}`);
  }
  assert.equal(withoutSecrets(`DB_PASSWORD="plum tree jam" make`), `DB_PASSWORD="[secret]" make`);
  assert.equal(withoutSecrets(`password: 'plum tree jam'`), `password: '[secret]'`);
  for (const password of ["plum/tree", "plum@tree", "p/l@u:m"]) {
    assert.equal(
      withoutSecrets(`psql postgres://app:${password}@db/shop`),
      "psql postgres://app:[secret]@db/shop",
    );
  }
});

Deno.test("a password may hold brackets, and start with one", () => {
  for (
    const password of [
      "ab[cd9xyz",
      "ab[cd9]xyz",
      "ab(cd9xyz",
      "ab(c]d9xy",
      "[ab9cdxyz",
      "(ab9)cdxyz",
      "<ab9cdxyz",
    ]
  ) {
    for (
      const form of ["DB_PASS=@ make", "password: @", "password = @", `DB_PASS="@" make`, `{"password": "@"}`]
    ) {
      assert.equal(withoutSecrets(form.replace("@", password)), form.replace("@", "[secret]"));
    }
  }
  for (const password of ["(plum tree", "(plum) tree", "(ab9cdxyz)"]) {
    assert.equal(withoutSecrets(`password = '${password}'`), "password = '[secret]'");
  }
});

Deno.test("in a shell's NAME=value, paired brackets are a password's unless they are plainly code", () => {
  for (
    const password of [
      "ab[cd9]",
      "ab[cd]",
      "ab(cd9)",
      "Winter[2024]",
      "hunter2[prod]",
      "(ab9cd)",
      "plum[t!]",
      "p.1x[c9]",
    ]
  ) {
    for (const form of ["DB_PASS=@", "export API_TOKEN=@ && make", "A=1\nSECRET_KEY=@\nB=2"]) {
      assert.equal(withoutSecrets(form.replace("@", password)), form.replace("@", "[secret]"));
    }
  }
  for (
    const code of [
      "TOKEN=args[1]",
      "API_KEY=config[env][name]",
      "API_KEY=getKey(user1)",
      "SECRET_KEY=secrets.token_hex(32)",
      "SECRET_KEY=uuid4().hex",
      "TOKEN=sign(body1, key2)",
      "TOKEN=env('S3_TOKEN')",
      "dict(TOKEN=parts2[0], USER=me)",
      "<Login TOKEN={session.token2} />",
    ]
  ) assert.equal(withoutSecrets(code), code);
});

Deno.test("a bare value goes whole, however long it is", () => {
  for (const length of [1999, 2000, 2001, 4000, 300_000]) {
    const value = "ab9".repeat(length).slice(0, length);
    assert.equal(withoutSecrets(`TOKEN=${value}&&make`), "TOKEN=[secret]&&make");
    assert.equal(withoutSecrets(`{"token": "${value}"} x`), `{"token": "[secret]"} x`);
  }
});

Deno.test("a semicolon is part of a password, unless something else starts after it", () => {
  for (const password of ["ab;cd9xyz", "plum9;tree", "plum9;;T;ree", "plum9;tree==", "plum9\\Jam"]) {
    assert.equal(withoutSecrets(`DB_PASS=${password} make`), "DB_PASS=[secret] make");
  }
  for (
    const rest of [";", "; next-command", ";./deploy", ";echo hi", ";Database=shop", ";User Id=app", ";}"]
  ) {
    assert.equal(withoutSecrets(`DB_PASS=plum9${rest}`), `DB_PASS=[secret]${rest}`);
  }
  assert.equal(withoutSecrets(`DB_PASS=plum9;S3_KEY="a tree"`), `DB_PASS=[secret];S3_KEY="[secret]"`);
});

Deno.test("a generated password goes whole, wherever a sign stands in it", async () => {
  const half = fc.stringMatching(/^[A-Za-z]{0,5}\d[a-z][A-Za-z\d]{2,8}$/);
  const signs = fc.constantFrom(..."[](){}<>;&!#%*+,./:?@^|~");
  const forms = fc.constantFrom(
    "DB_PASS=@ make",
    "password: @",
    "password = @",
    `token="@"`,
    "--password @ -v",
  );
  // A `>` or `:` at the start reads as a part of the joint.
  const passwords = fc.tuple(half, signs, half).chain(([head, sign, tail]) =>
    fc.constantFrom(head + sign + tail, sign.replace(/[>:]/, "") + head + tail)
  );
  await fc.assert(
    fc.property(forms, passwords, (form, password) => {
      assert.equal(withoutSecrets(form.replace("@", () => password)), form.replace("@", "[secret]"));
    }),
    fuzzing(2000),
  );
});

Deno.test("a name that starts as a token does stays, and a token with dashes in it goes", () => {
  const names = [
    "git checkout -b sk-add-coupon-to-checkout",
    "origin/sk-1234-fix-OAuth2-login",
    "sk-add-couponCode-a1b2c3d",
    "sk-internationalization-v2",
    "hf_hub_download_with_retries(url)",
    "xai-grok-code-fast-1",
  ];
  for (const name of names) assert.deepEqual([withoutSecrets(name), withoutTokens(name)], [name, name]);
  const tokens = [
    `sk-${"0d3f9b14-1f89-4bc8-b69c-2396e3aa6d50"}`,
    `sk-my-own-project-${BODY.slice(0, 16)}`,
    `sk-${"abcdefghijklmnopqrstuvwx"}`,
    ...Array.from(
      { length: 2000 },
      (_, index) => `sk-${createHash("sha256").update(`${index}`).digest("base64url").slice(0, 24)}`,
    ),
  ];
  assert.deepEqual(tokens.filter((token) => withoutSecrets(token) !== "[secret]"), []);
});

Deno.test("each place that a secret can stand in is found in a text that holds no other", () => {
  const forms = [
    "https://hooks.slack.com/services/@",
    "https://discord.com/api/webhooks/@",
    "/a.zip?sig=@",
    "/a.zip?X-Amz-Signature=@",
    "Basic @",
    "Authorization: token @",
    "curl --user app:@",
    "mariadb -p@",
    "sshpass -p @",
    "docker login -p @",
    "redis-cli -a @",
    "passphrase=@",
    "passwd=@",
    "credentials=@",
    "NPM_AUTH=@",
  ];
  for (const form of forms) {
    assert.equal(withoutSecrets(form.replace("@", "plumtree42xyzxyz")), form.replace("@", "[secret]"));
  }
  assert.equal(withoutSecrets("Cookie: id=plumtree42"), "Cookie: [secret]");
});

Deno.test("nearly all unmarked keys of 32 random bytes are removed", () => {
  for (const encoding of ["base64", "base64url"] as const) {
    const keys = Array.from(
      { length: 2000 },
      (_, index) => createHash("sha256").update(`${index}`).digest(encoding),
    );
    assert.ok(keys.filter((key) => withoutSecrets(`use ${key} here`) !== "use [secret] here").length <= 4);
  }
});

Deno.test("a secret goes before the text is cut, wherever the cut falls", () => {
  for (let at = 0; at < 100; at++) {
    const text = `${"word ".repeat(at)}ghp_${BODY} ${"word ".repeat(60)}`;
    const cuts = [
      excerpt(text, 200),
      excerpt(text.replaceAll("word", "    "), 25),
      withoutSecrets(bounded(text, 300)),
    ];
    for (const cut of cuts) assert.doesNotMatch(cut, /q7Z|1uRi/);
  }
});

Deno.test("ordinary commands, errors and paths stay as they are", () => {
  const ordinary = [
    "git diff 368750cee35f31935640a34ad199e889fc60f1a8",
    "go test -run TestParseHTTP2SettingsFrameWithInvalidLength ./...",
    "SyntaxError: Unexpected token: identifier",
    "API_KEY=$API_KEY npm test",
    "Fix the task-runner-configuration-loader and the password reset page",
    'API_KEY="$1" TOKEN=$2 deploy',
    "function login(password: string, token: Promise<Token>) {",
    "usage: login --token <token>  sets the key",
    "docker run -u 1000:1000 app",
    "--- PASS: TestCart2Total (0.00s)",
    "test auth::token::expires_after_30_days ... FAILED",
    "GET http://localhost:5173/@vite/client failed",
    "const token = await getToken(user1); login(password=password, token=self.token)",
    "token = tokens[0]",
    "TOKEN=tokens[0].value",
    "token = tokens2[index + 1];",
    "password = (a || b)",
    "password = (first1||second2)",
    `API_KEY=os.environ["KEY_2"]`,
    "token = signV2(payload,\n  key)",
    "secret := []uint8(text)",
    "<Login token={session2.token} />",
    "TOKEN=<your token here> make",
    `password: "(not set)", token: "{{ vault.s3key }}", secret: "[REDACTED]", api_key: f"{prefix}_key"`,
    "PASS=x; next-command",
    "let token=next;return token",
    "MAX_TOKENS=4096 SECRET_NAME=billing TOKEN_FILE=/run/token PWD=/srv/shop make",
    "src/components/Checkout/PaymentMethodsV2/CardForm/__tests__/CardForm.test.tsx",
    "/srv/logs/0d3f9b14-1f89-4bc8-b69c-2396e3aa6d50/subagents/agent-a1.jsonl",
    "TestAPI_GET_UserByID_Returns404_WhenJWTIsExpired",
    `"integrity": "sha512-${BODY}${BODY}=="`,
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
  for (
    const unit of [
      " ",
      '"',
      "[",
      "a",
      "sk-",
      "://",
      "token=",
      "Bearer ",
      "-----BEGIN ",
      "aB3",
      "-u ",
      "://a:",
      "mysql ",
      "token '",
      "\n[...]\n",
      "secret_",
      "token=a&",
      'token="\\',
      "token>",
      "TOKEN=a[",
      "TOKEN=(",
      "TOKEN=a[9]",
      "TOKEN=a1;",
      ";a a",
      "sk-a-",
      'token="(1',
    ]
  ) {
    const once = withoutSecrets(unit.repeat(50_000));
    assert.equal(withoutSecrets(once), once);
  }
});
