import assert from "node:assert/strict";
import { BUILTIN_DOMAIN_NAMES } from "../../../src/domains/builtin.ts";
import { classifyWork } from "../../../src/domains/work/classify.ts";
import { isInDomain, parentDomain, WORK_DOMAINS } from "../../../src/domains/work/work_domains.ts";

const CASES: [expected: string | null, goal: string, files?: string[], commands?: string[]][] = [
  ["frontend.react", "the cart badge is off by one", [
    "src/components/Cart.tsx",
    "src/components/Cart.test.tsx",
  ], ["npm test"]],
  ["frontend.nextjs", "add a pricing page", ["app/pricing/page.tsx"]],
  ["frontend.typescript", "debounce the search box", ["web/src/search.ts"]],
  ["frontend.react", "restyle the login form", ["src/auth/Login.tsx"]],
  ["backend.node", "parse the flags", ["C:\\work\\api-server\\src\\flags.ts"], ["pnpm test"]],
  ["backend.go", "fix the leak", ["internal/pool/pool.go", "internal/pool/pool_test.go", "README.md"], [
    "go test ./...",
  ]],
  ["backend.rust", "why is it slow?", [], ["cd core && cargo build --release"]],
  ["backend.python", "see what breaks in solver.py"],
  ["backend.database", "add a column for the due date", ["db/migrations/0007_due.sql"]],
  ["backend.api", "add an endpoint for refunds", ["app/routes/refunds.py"], ["pytest"]],
  ["security.auth", "refresh the OAuth token before it expires", ["server/auth/tokens.ts"]],
  ["infra.devops", "cache the build", [".github/workflows/ci.yml"]],
  ["infra.cloud", "add a bucket", ["infra/main.tf"], ["terraform plan"]],
  ["testing.unit", "add tests for the parser", ["tests/test_parser.py"], ["pytest"]],
  ["testing.e2e", "cover checkout", ["e2e/checkout.spec.ts"], ["npx playwright test"]],
  ["data.ml", "lower the learning rate of the PyTorch run", ["train.py"]],
  ["docs.writing", "explain the flags", ["docs/flags.md"]],
  ["backend.go", "plan the change to main.go", ["/home/dev/.claude/plans/quiet-river.md"]],
  // Look-alikes: parts of words, and everyday senses.
  [null, "Session started"],
  [null, "round to one decimal, then go to the next step"],
  [null, "commit this", [], ['git commit -m "use cargo"', "ls"]],
];

for (const [expected, goal, files = [], commands = []] of CASES) {
  Deno.test(`"${goal}" is ${expected}`, () =>
    assert.equal(classifyWork({ goal, files, commands }), expected));
}

Deno.test("one edit outweighs any number of commands", () => {
  const commands = Array(80).fill("docker compose up");
  assert.equal(classifyWork({ goal: "", files: ["lib/cart.rb"], commands }), "backend.ruby");
});

Deno.test("a domain from the config wins where its keywords appear as whole words", () => {
  const configured = ["backend", { name: "Billing Engine", keywords: ["Invoice", "credit note"] }];
  const classify = (goal: string, file: string) =>
    classifyWork({ goal, files: [file], commands: [] }, configured);
  assert.equal(classify("round the total", "src/invoice/total.py"), "billing_engine");
  assert.equal(classify("issue a credit note", "src/total.py"), "billing_engine");
  assert.equal(classify("list uninvoiced work", "src/total.py"), "backend.python");
});

Deno.test("every fine domain belongs to a domain of check", () => {
  for (const { name } of WORK_DOMAINS) {
    assert.ok((BUILTIN_DOMAIN_NAMES as readonly string[]).includes(parentDomain(name)), name);
  }
  assert.ok(isInDomain("backend.database", "databases") && isInDomain("backend.database", "Backend"));
  assert.ok(!isInDomain("backend.go", "back"));
});
