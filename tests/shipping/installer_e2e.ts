import assert from "node:assert/strict";
import { join } from "node:path";
import { archive } from "../../scripts/release/assemble.ts";
import { archiveName, TARGETS } from "../../scripts/release/targets.ts";
import { sha256 } from "../../src/crypto/digest.ts";
import { ROOT, sandbox } from "../support/sandbox.ts";
import { fileServer, outputOf, runIn, SYSTEM_PATH, which } from "./support.ts";

const SCRIPT = Deno.readTextFileSync(join(ROOT, "scripts/install.sh"));
const LATEST = "/releases/latest/download";
const LINUX = "muster-x86_64-unknown-linux-gnu.tar.gz";

/** A site whose "binaries" are scripts that print their release and target, and an install to replace. */
async function setUp(binary = (label: string) => `#!/bin/sh\necho ${label}\n`) {
  const box = sandbox({ "~/.local/bin/muster": "the old one" });
  const files = new Map<string, string | Uint8Array>();
  for (const [folder, label] of [[LATEST, "latest"], ["/releases/download/v0.0.9", "0.0.9"]]) {
    let sums = "";
    for (const target of TARGETS.filter(({ os }) => os !== "windows")) {
      box.write("staging/muster", binary(`${label}-${target.triple}`));
      await archive(target, join(box.project, "staging"), join(box.root, "archive"));
      const bytes = Deno.readFileSync(join(box.root, "archive"));
      files.set(`${folder}/${archiveName(target)}`, bytes);
      sums += `${sha256(bytes)}  ${archiveName(target)}\n`;
    }
    files.set(`${folder}/SHA256SUMS`, sums);
  }
  const site = fileServer(files);
  for (
    const [name, code] of [["uname", 'if [ "$1" = -s ]; then echo "$OS"; else echo "$CPU"; fi'], [
      "sysctl",
      'echo "$IS_ARM"',
    ]]
  ) {
    Deno.chmodSync(box.write(`stubs/${name}`, `#!/bin/sh\n${code}\n`), 0o755);
  }
  const defaults = {
    MUSTER_REPOSITORY: site.url,
    PATH: `${box.project}/stubs:${SYSTEM_PATH}`,
    OS: "Linux",
    CPU: "x86_64",
  };
  const bin = join(box.home, ".local/bin");
  return {
    box,
    files,
    site,
    install: (args: string[] = [], env = {}, script = SCRIPT) =>
      runIn(box, ["/bin/sh", "-s", "--", ...args], { stdin: script, env: { ...defaults, ...env } }),
    assertUntouched() {
      assert.deepEqual([...Deno.readDirSync(bin)].map(({ name }) => name), ["muster"]);
      assert.equal(Deno.readTextFileSync(join(bin, "muster")), "the old one");
    },
    async [Symbol.asyncDispose]() {
      await site[Symbol.asyncDispose]();
      box[Symbol.dispose]();
    },
  };
}

Deno.test("the installer picks the archive for the system and the CPU", async () => {
  await using world = await setUp();
  const cases = [
    ["Linux", "amd64", "", "x86_64-unknown-linux-gnu"],
    ["Linux", "aarch64", "", "aarch64-unknown-linux-gnu"],
    ["Darwin", "x86_64", "", "x86_64-apple-darwin"],
    ["Darwin", "arm64", "1", "aarch64-apple-darwin"],
    ["Darwin", "x86_64", "1", "aarch64-apple-darwin"],
  ];
  for (const [OS, CPU, IS_ARM, triple] of cases) {
    assert.match(
      (await world.install([], { OS, CPU, IS_ARM })).out,
      new RegExp(`Installed muster latest-${triple} `),
    );
  }
});

Deno.test("the installer takes a version and a folder, and says how to fix PATH", async () => {
  await using world = await setUp();
  const folder = join(world.box.project, "my tools");
  const { out } = await world.install(["--version", "v0.0.9", "--dir=my tools"]);
  assert.ok(out.includes(`export PATH="${folder}:$PATH"`), out);
  assert.match(await outputOf(world.box, [join(folder, "muster")]), /^0\.0\.9-/);
  const env = { MUSTER_VERSION: "0.0.9", MUSTER_INSTALL_DIR: `${folder}/`, PATH: `${folder}:${SYSTEM_PATH}` };
  assert.match((await world.install([], env)).out, /^Installed muster 0\.0\.9-[^\n]*\n$/);
  world.assertUntouched();
});

Deno.test({
  name: "the installer works with wget where there is no curl",
  ignore: which("wget") === null,
  async fn() {
    await using world = await setUp();
    const tools = "wget uname grep awk sha256sum mkdir mktemp tar gzip chmod mv rm".split(" ");
    for (const tool of tools) Deno.symlinkSync(which(tool)!, join(world.box.root, tool));
    assert.match((await world.install([], { PATH: world.box.root })).out, /Installed muster latest/);
  },
});

Deno.test("a bad checksum, a missing archive or a wrong option leaves the old install untouched", async () => {
  await using world = await setUp();
  const refuses = async (message: RegExp, args: string[] = [], env = {}) => {
    const { code, err } = await world.install(args, env);
    assert.equal(code, 1);
    assert.match(err, message);
    world.assertUntouched();
  };
  await refuses(/cannot download .*v9\.9\.9/, ["--version", "9.9.9"]);
  await refuses(/is not a version/, ["--version", "../x"]);
  await refuses(/unknown option/, ["--prefix"]);
  await refuses(/no muster binary for the riscv64 CPU/, [], { CPU: "riscv64" });
  await refuses(/on Windows, unpack/, [], { OS: "MINGW64_NT" });
  await refuses(/names no repository/, [], { MUSTER_REPOSITORY: "" });
  world.files.set(`${LATEST}/${LINUX}`, world.files.get(`${LATEST}/${LINUX}`)!.slice(0, 100));
  await refuses(/checksum .* does not match/);
  world.files.set(`${LATEST}/SHA256SUMS`, "");
  await refuses(/does not list/);
  world.files.delete(`${LATEST}/${LINUX}`);
  await refuses(/cannot download/);
});

Deno.test("a binary that does not run is not installed", async () => {
  await using world = await setUp(() => "#!/bin/sh\nexit 126\n");
  assert.match((await world.install()).err, /does not run here/);
  world.assertUntouched();
});

Deno.test("a script that is cut off anywhere does nothing", async () => {
  await using world = await setUp();
  for (let length = SCRIPT.lastIndexOf("}"); length > 0; length -= 37) {
    await world.install([], {}, SCRIPT.slice(0, length));
  }
  assert.deepEqual(world.site.requested, []);
  world.assertUntouched();
});
