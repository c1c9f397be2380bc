import { definition, delegations, NOW, sessionFiles, writeAll } from "../../cli/commands/scores/logs.ts";
import { sandbox } from "../../support/sandbox.ts";

export const HOSTILE =
  `"'></style></title><img src=x onerror=document.title='run'><script>document.title='run'</script>`;
export const KEY = ["sk", "ant", "api03", "Ab1".repeat(12)].join("-");

/** A project whose report has every section, with markup and a key in its names, requests and output. */
export function sampleProject() {
  const description = "Builds React components, hooks and CSS for the frontend user interface.";
  const box = sandbox({
    ".claude/agents/builder.md": definition("ui-builder", description),
    ".claude/agents/fixer.md": definition(
      "ui-fixer",
      description.replace("Builds", "Fixes"),
      "Find the fault first.",
    ),
  });
  const { project } = box;
  const overTime = (plans: ReturnType<typeof delegations>) =>
    plans.map((plan, index) => ({ ...plan, daysAgo: 20 - index }));
  const files = ["a.go", "main.tf", "a.sql", "Dockerfile", "a.md", "train.py", "a.swift"];
  writeAll(
    box,
    sessionFiles("logs", [
      ...overTime(delegations("ui-builder", 10, 10, { project }, { file: "Cart.tsx" })),
      ...overTime(delegations("ui-fixer", 2, 10, { project }, { file: "Cart.tsx" })),
      ...delegations(HOSTILE, 0, 1, { project }, {
        goal: `Merge with Acme ${HOSTILE} ${KEY} ${"x".repeat(300)}`,
        failure: "test_acme",
      }),
      ...files.map((file) => ({ project, daysAgo: 2, own: { file, result: "passed" as const } })),
      { project, own: { result: "unverified" } },
    ]),
  );
  return box;
}

export async function pageOf(
  box: ReturnType<typeof sandbox>,
  args: string[] = [],
  env: Record<string, string> = {},
) {
  const { code, out, err } = await box.muster(["report", "-o", "-", ...args], { now: NOW, env });
  if (code !== 0) throw new Error(err);
  return out;
}
