import assert from "node:assert/strict";
import { join } from "node:path";
import { BASE, code, day, session, shop, statesOf } from "./support.ts";

const CART = code("cart");

/** One task has written `CART`. */
function withCart() {
  const box = shop();
  box.save(session("a", box.project).write("src/cart.ts", CART));
  return box;
}

Deno.test("code is pending, then shipped, then kept, and its outcome stays unknown", async () => {
  using box = withCart();
  assert.deepEqual(await box.states(1), ["pending"]);
  const hash = box.commit(2, "Add the cart", { "src/cart.ts": CART });
  assert.deepEqual(await box.states(15), ["shipped"]);
  const [{ fate, outcome }] = await box.tasks(17);
  assert.deepEqual(fate, {
    state: "kept",
    commits: [hash],
    shippedIn: hash,
    written: 8,
    shipped: 8,
    surviving: 8,
  });
  assert.equal(outcome, "unknown");
  assert.deepEqual(await box.states(17, ["--as-of", new Date(day(1)).toISOString()]), ["pending"]);
  assert.deepEqual(await box.states(17, ["--no-git"]), [null]);
  box.write("muster.yaml", "git: { kept_after_days: 30 }");
  assert.deepEqual(await box.states(17), ["shipped"]);
});

Deno.test("code that never ships is dropped, whatever else is committed at the time", async () => {
  using box = withCart();
  box.commit(0.001, "Bump a dependency", { "src/cart.ts": code("bot") });
  box.repo.git("checkout", "-qb", "topic");
  const unmerged = box.commit(1, "Add the cart", { "src/cart.ts": CART });
  const [{ fate }] = await box.tasks(15);
  assert.deepEqual([fate.state, fate.shippedIn, fate.commits], ["dropped", null, [unmerged]]);
});

Deno.test("a merge, a squash, a rename and a formatter do not lose it", async () => {
  const wrapped = CART.replaceAll("(basket, ", "(\n\tbasket,\n\t").replaceAll('"', "'").replaceAll(
    ");",
    ",\n)",
  );
  for (
    const [way, files] of [["--no-ff", { "src/cart.ts": wrapped }], ["--squash", {
      "lib/basket.ts": CART,
    }]] as const
  ) {
    using box = withCart();
    box.repo.git("checkout", "-qb", "topic");
    box.commit(1, "Add the cart", files);
    box.repo.git("checkout", "-q", "main");
    box.repo.git("merge", way, "--no-commit", "topic");
    const merge = box.commit(2, "The cart");
    box.repo.git("branch", "-D", "topic");
    const [path, text] = Object.entries(files)[0]!;
    box.commit(3, "Move it", { [path]: null, "app/cart.ts": text });
    box.commit(4, "Format it", { "app/cart.ts": text === CART ? wrapped : CART });
    const [{ fate }] = await box.tasks(20);
    assert.deepEqual([fate.state, fate.shippedIn, fate.surviving], ["kept", merge, 8]);
  }
});

Deno.test("it is reworked by a rewrite within the wait, but not by a move or by one after it", async () => {
  using box = withCart();
  box.commit(1, "Add the cart", { "src/cart.ts": CART });
  box.commit(2, "Fold it in", { "src/cart.ts": null, "src/base.ts": BASE + code("more", 20) + CART });
  box.commit(20, "Rewrite it", { "src/base.ts": BASE });
  assert.deepEqual(await box.states(30), ["kept"]);
  box.write("muster.yaml", "git: { kept_after_days: 25 }");
  assert.deepEqual((await box.tasks(30)).map(({ fate }) => [fate.state, fate.surviving]), [["reworked", 0]]);
});

Deno.test("a revert fails the task, whatever its message, until it is itself reverted", async () => {
  using box = withCart();
  box.commit(1, "Add the cart", { "src/cart.ts": CART });
  const undoing = box.commit(2, "It broke the till", { "src/cart.ts": null });
  const [{ outcome, cause, reason }] = await box.tasks(3);
  assert.deepEqual([outcome, cause, reason.includes(undoing.slice(0, 12))], ["failed", "reverted", true]);
  box.repo.git("revert", "--no-edit", "HEAD");
  assert.deepEqual(await box.states(3), ["shipped"]);
  box.commit(25, 'Revert "Add the cart"', { "src/cart.ts": null, "NOTES.md": "It is gone." });
  assert.deepEqual(await box.states(26), ["reverted"]);
});

Deno.test("lines that the same work replaced before it shipped are no loss", async () => {
  using box = shop();
  const [kept, draft, final] = [code("kept", 4), code("draft", 20), code("final")];
  box.save(
    session("a", box.project).write("src/cart.ts", kept + draft),
    session("b", box.project, 0.1).prompt("Now add tax").call("Edit", {
      file_path: `${box.project}/src/cart.ts`,
      old_string: draft,
      new_string: final,
    }, "ok"),
    session("c", box.project, 0.2).write("src/till.ts", code("till", 4) + code("first", 20)),
  );
  box.repo.git("checkout", "-qb", "topic");
  box.commit(1, "Draft", { "src/cart.ts": kept + final, "src/till.ts": code("till", 4) + code("first", 20) });
  box.commit(2, "After review", { "src/till.ts": code("till", 4) });
  box.repo.git("checkout", "-q", "main");
  box.repo.git("merge", "--no-ff", "--no-edit", "topic");
  assert.deepEqual((await box.tasks(20)).map(({ fate }) => [fate.state, fate.written]), [["kept", 4], [
    "kept",
    8,
  ], ["kept", 4]]);
});

Deno.test("only its own lines count: not those that a rewritten file had, nor plans, scripts or ignored files", async () => {
  using box = shop();
  const log = session("a", box.project);
  log.write("src/base.ts", BASE + code("own", 3));
  for (const path of ["PLAN.md", "generated/out.ts", "../elsewhere/x.ts", "src/gone.ts"]) {
    log.write(path, code(`aside${path.length}`, 20));
  }
  box.save(
    log.bash("rm src/gone.ts").bash(
      `python3 - <<'END'\n${code("script", 20)}open("src/base.ts", "w").write(text)\nEND`,
    ),
  );
  box.commit(1, "Add three", { "src/base.ts": BASE + code("own", 3) });
  assert.deepEqual((await box.tasks(20)).map(({ fate }) => [fate.state, fate.written]), [["kept", 3]]);
});

Deno.test("the lines that a file had before it was moved and rewritten are no loss", async () => {
  using box = shop();
  const moved = BASE + code("own", 3);
  box.save(session("a", box.project).bash("git mv src/base.ts src/core.ts").write("src/core.ts", moved));
  box.commit(1, "Move it", { "src/base.ts": null, "src/core.ts": moved });
  assert.deepEqual((await box.tasks(20)).map(({ fate }) => [fate.state, fate.written]), [["kept", 3]]);
});

Deno.test("a heredoc, a patch, a subagent, a small fix and a change that only its commit shows are all followed", async () => {
  using box = shop();
  const patch = `--- a/src/b.ts\n+++ b/src/b.ts\n@@ -0,0 +1,8 @@\n${code("patch").replace(/^e/gm, "+e")}`;
  const [first = "", ...rest] = BASE.split(/(?<=\n)/);
  const parent = session("c", box.project, 0.2);
  const child = parent.subagent("x");
  child.extra.cwd = child.records[0].cwd = box.project;
  box.write(
    "~/.claude/projects/p/c/subagents/agent-x.jsonl",
    child.call("Write", { file_path: `${box.project}/src/c.ts`, content: code("child") }, "ok").say("Done.")
      .text,
  );
  const printed = box.commit(0.4002, "By sed", { "src/d.ts": code("sed") }).slice(0, 7);
  box.save(
    session("a", box.project).bash(`cat > src/a.ts <<'END'\n${code("typed")}END`),
    session("b", box.project, 0.1).bash(`git apply <<'END'\n${patch}END`),
    parent.delegate("helper", "x"),
    session("d", box.project, 0.3).replace("src/base.ts", first, code("fix", 1)),
    session("e", box.project, 0.4).bash("sed -i 's/a/b/' src/d.ts").bash(
      "git commit -am 'By sed'",
      `[main ${printed}] By sed`,
    ),
    session("f", box.project, 0.5).write("src/tiny.ts", code("tiny", 1)),
  );
  box.commit(1, "All", {
    "src/a.ts": code("typed"),
    "src/b.ts": code("patch"),
    "src/c.ts": code("child"),
    "src/base.ts": code("fix", 1) + rest.join(""),
    "src/tiny.ts": code("tiny", 1),
  });
  assert.deepEqual((await box.tasks(2)).map(({ fate }) => fate?.shipped), [8, 8, 8, 8, 2, 8, undefined]);
});

Deno.test("sync follows git and the clock when no log has changed, and a fate outlives its log and its clone", async () => {
  using box = withCart();
  assert.deepEqual(statesOf(await box.stored(1)), ["pending"]);
  Deno.removeSync(box.logs, { recursive: true });
  box.commit(2, "Add the cart", { "src/cart.ts": CART });
  assert.match((await box.run(3, ["sync"])).out, /Git gave 1 task a new fate/);
  const withoutGit = { env: { PATH: box.home } };
  assert.equal((await box.run(4, ["sync"], withoutGit)).err, "", "with nothing new, no git is run");
  assert.deepEqual(statesOf(await box.stored(17)), ["kept"]);
  box.commit(18, "Revert the cart", { "src/cart.ts": null });
  assert.deepEqual((await box.stored(19)).map(({ outcome }) => outcome), ["failed"]);
  Deno.removeSync(join(box.project, ".git"), { recursive: true });
  assert.deepEqual(statesOf(await box.stored(20)), ["reverted"]);
  await box.run(20, ["verify"]);
});

Deno.test("sync catches up after --no-git, takes a fate back when later work replaces it all, and sees a late merge", async () => {
  using box = withCart();
  await box.stored(0.05);
  box.save(session("b", box.project, 0.1).replace("src/cart.ts", CART, code("next")));
  assert.deepEqual(statesOf(await box.stored(0.2, ["--no-git"])), ["pending", null]);
  assert.deepEqual(statesOf(await box.stored(0.3)), [null, "pending"]);
  assert.deepEqual(statesOf(await box.stored(15)), [null, "dropped"]);
  box.commit(20, "At last", { "src/cart.ts": code("next") });
  assert.deepEqual(statesOf(await box.stored(21)), [null, "shipped"]);
});

Deno.test("the kept rate stands beside the score in rank, profile, compare and a snapshot", async () => {
  using box = shop();
  const topics = ["one", "two", "three", "four"];
  const logs = topics.map((topic) =>
    session(topic, box.project).write(`src/${topic}.ts`, code(topic)).green()
  );
  for (const record of logs[3]!.records) if (record.message.model) record.message.model = "other";
  box.save(...logs);
  box.commit(
    1,
    "Three of four",
    Object.fromEntries(topics.slice(1).map((topic) => [`src/${topic}.ts`, code(topic)])),
  );
  const { rate, kept } = (await box.run(20, ["rank", "--json"])).json.agents[0];
  assert.deepEqual([rate, kept.rate, kept.n, kept.score.toFixed(2), kept.upper.toFixed(2)], [
    1,
    0.75,
    4,
    "0.30",
    "0.95",
  ]);
  for (const command of ["rank", "profile"]) assert.match((await box.run(20, [command])).out, /75% of 4/);
  assert.match((await box.run(20, ["compare", "other", "claude-sonnet-4-6"])).out, /100% of 1[^]*67% of 3/);
  await box.run(20, ["snapshot", "--sign", "--with-tasks", "-o", "snapshot.json"]);
  assert.match((await box.run(20, ["verify", "snapshot.json"])).out, /kept 75% of 4/);
});

Deno.test("a stale, shallow or partial clone, a rewritten history and an absent git each give what is known, and one note", async () => {
  using box = shop();
  const gone = "/gone/shop";
  box.save(
    session("a", gone).write("src/cart.ts", CART),
    session("b", gone, 0.1).write("src/till.ts", code("till")),
  );
  box.commit(1, "Add the cart", { "src/cart.ts": CART });
  box.commit(2, "Other work", { "src/base.ts": code("other") });
  box.commit(3, "More work", { "src/cart.ts": CART + code("more") });
  box.repo.git("config", "uploadpack.allowFilter", "true");
  async function against(name: string, options: string[], env = {}) {
    const clone = join(box.root, name);
    box.repo.git("clone", "-q", ...options, `file://${box.project}`, clone);
    const objects = () => box.repo.git("-C", clone, "count-objects", "-v");
    const before = objects();
    const { json, err } = await box.run(40, ["tasks", "--from", box.logs, "--repo", clone, "--json"], {
      env,
    });
    assert.equal(objects(), before, "nothing is fetched");
    assert.equal(err.trim().split("\n").length, 1, err);
    return `${statesOf(json.tasks.toReversed())} ${err}`;
  }
  assert.match(await against("stale", []), /^shipped,pending .*shows nothing after 2026-03-05/);
  assert.match(await against("shallow", ["--depth=1"]), /^shipped,pending .*is shallow/);
  assert.match(await against("partial", ["--filter=blob:none"]), /^shipped,pending .*is partial/);
  assert.match(await against("absent", [], { PATH: box.home }), /^, .*git is not on the PATH/);
  assert.match((await box.run(40, ["sync"], { env: { PATH: box.home } })).err, /not on the PATH/);
  assert.match((await box.run(40, ["sync"])).err, /has no remote/);
  box.repo.git("reset", "-q", "--hard", "HEAD~3");
  assert.match((await box.run(41, ["sync"])).err, /no longer holds commits that it did/);
  assert.deepEqual(statesOf(await box.stored(41)), ["kept", "dropped"]);
});

Deno.test("a stale clone is warned of once, by the first command whose period it bears on", async () => {
  using box = shop();
  box.save(session("a", "/gone/shop").write("src/cart.ts", CART));
  box.commit(1, "Add the cart", { "src/cart.ts": CART });
  const clone = join(box.root, "stale");
  box.repo.git("clone", "-q", `file://${box.project}`, clone);
  const warning = async (...args: string[]) => (await box.run(40, ["status", "--repo", clone, ...args])).err;
  assert.equal(await warning("--as-of", "2026-03-02"), "");
  assert.equal(await warning(), "");
  assert.match(await warning("--period", "all"), /shows nothing after 2026-03-03/);
  assert.equal(await warning("--period", "all"), "");
});

Deno.test("fates are found in every privacy mode, and hashes_only stores no name, hash or line", async () => {
  for (const mode of ["redacted", "hashes_only"]) {
    using box = withCart();
    const env = { MUSTER_PRIVACY_MODE: mode };
    box.repo.git("remote", "add", "origin", "git@example.com:acme/secret-shop.git");
    assert.deepEqual(statesOf(await box.stored(1, [], { env, cwd: box.root })), ["pending"]);
    const hash = box.commit(2, "Add the cart", { "src/cart.ts": CART });
    assert.deepEqual(statesOf(await box.stored(3, [], { env })), ["shipped"]);
    const folder = join(box.home, ".muster");
    const bytes = [...Deno.readDirSync(folder)].filter(({ isFile }) => isFile).map(({ name }) =>
      Deno.readTextFileSync(join(folder, name))
    );
    const stored = bytes.join("") + (await box.run(3, ["export"], { env })).out;
    for (const text of ["secret-shop", hash, box.project]) {
      assert.equal(stored.includes(text), mode === "redacted", text);
    }
  }
});

Deno.test("a renamed identifier is no rework, but other values or other logic are", async () => {
  const after = [
    [CART.replaceAll("priceOf", "costOf"), "kept"],
    [CART.replaceAll("cart", "trolley"), "kept"],
    [CART.replaceAll(");", "00);"), "reworked"],
    [CART.replaceAll("priceOf(basket", "taxOn(order"), "reworked"],
  ] as const;
  for (const [text, state] of after) {
    using box = withCart();
    box.commit(1, "Add the cart", { "src/cart.ts": CART });
    box.commit(2, "Change it", { "src/cart.ts": text });
    assert.deepEqual(await box.states(20), [state], text);
  }
});

Deno.test("status lists a revert in the week of the revert, however old the task", async () => {
  using box = withCart();
  box.commit(1, "Add the cart", { "src/cart.ts": CART });
  box.commit(25, 'Revert "Add the cart"', { "src/cart.ts": null });
  assert.match((await box.run(26, ["status"])).out, /^1 task needs attention[^]*reverted/);
  assert.deepEqual((await box.run(40, ["status", "--json"])).json.attention, []);
});
