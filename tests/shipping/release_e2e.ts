import assert from "node:assert/strict";
import { join } from "node:path";
import { VERSION } from "../../src/base/version.ts";
import { ROOT, sandbox } from "../support/sandbox.ts";
import { assertLargeSync, exists, fileServer, outputOf, runIn, smoke, task, which } from "./support.ts";

/** `.ci/tools` puts this on PATH where Deno's runtime cannot be downloaded. Without it, the build is the real one. */
const OLD_DENO = which("deno-for-rehearsal");

/** Runs a formula's `install` and `test` in a stand-in for the few parts of Homebrew that they use. */
const HOMEBREW = `
require "fileutils"; require "json"; require "pathname"
class Pathname
  def install(name) = FileUtils.cp(name, self)
  def write(text) = (dirname.mkpath; File.write(self, text))
end
class Formula
  class << self
    %i[desc homepage version license url sha256].each { |name| define_method(name) { |value| puts "#{name} #{value}" } }
    %i[on_linux on_macos on_intel on_arm].each { |name| define_method(name) { |&block| block.call } }
    def test(&block) = define_method(:run_test, &block)
  end
  def bin = Pathname("keg").expand_path.tap(&:mkpath)
  def testpath = Pathname("testpath").expand_path
  def shell_output(command) = IO.popen(command, &:read).tap { raise command unless $?.success? }
  def assert_equal(expected, actual) = expected == actual || raise("#{expected} is not #{actual}")
  def generate_completions_from_executable(*command) = %w[bash zsh fish].each { |shell| shell_output([*command.map(&:to_s), shell]) }
end
load ARGV[0]
Muster.new.tap(&:install).run_test`;

Deno.test("a release of a real executable installs with curl | sh, and works with no Deno", async (t) => {
  using box = sandbox();
  const files = new Map<string, Uint8Array>();
  await using site = fileServer(files);
  const rehearsal = OLD_DENO === null ? [] : ["--rehearse-with", OLD_DENO];
  await outputOf(box, task("release", "--out", box.root, "--target", Deno.build.target, ...rehearsal), {
    cwd: ROOT,
    env: { MUSTER_REPOSITORY: site.url },
  });
  const release = join(box.root, "release");
  for (const { name } of Deno.readDirSync(release)) {
    files.set(`/releases/latest/download/${name}`, Deno.readFileSync(join(release, name)));
  }
  const muster = join(box.home, ".local/bin/muster");

  await t.step("the checksums hold", async () => {
    await outputOf(
      box,
      [...which("sha256sum") ? ["sha256sum"] : ["shasum", "-a", "256"], "-c", "SHA256SUMS"],
      { cwd: release },
    );
  });
  await t.step("the installer installs it", async () => {
    const out = await outputOf(box, [
      "sh",
      "-c",
      `curl -fsSL ${site.url}/releases/latest/download/install.sh | sh`,
    ]);
    assert.ok(out.includes(`Installed muster ${VERSION} as ${muster}`), out);
  });
  await t.step("it checks, grades, ranks, signs and verifies", async () => {
    await smoke(box, [muster]);
    await assertLargeSync(box, [muster]);
  });
  await t.step({
    name: "the formula names the archive, and its own test passes",
    ignore: which("ruby") === null,
    async fn() {
      const archive = `muster-${Deno.build.target}.tar.gz`;
      await outputOf(box, ["tar", "-xzf", join(release, archive)]);
      const out = await outputOf(box, [which("ruby")!, "-e", HOMEBREW, join(release, "muster.rb")]);
      const [digest] = Deno.readTextFileSync(join(release, "SHA256SUMS")).split(" ");
      assert.ok(
        out.includes(`url ${site.url}/releases/download/v${VERSION}/${archive}\nsha256 ${digest}`),
        out,
      );
    },
  });
});

Deno.test("where Deno's runtime cannot be downloaded, the build says so and leaves no release", async () => {
  using box = sandbox();
  // A cache with the libraries and the bundler, but no runtime.
  const [cache, real] = [join(box.root, "cache"), Deno.env.get("DENO_DIR")!];
  const bundlers = [...Deno.readDirSync(join(real, "dl"))].filter(({ name }) => name.startsWith("esbuild"));
  Deno.mkdirSync(join(cache, "dl"), { recursive: true });
  for (const part of ["npm", ...bundlers.map(({ name }) => join("dl", name))]) {
    Deno.symlinkSync(join(real, part), join(cache, part));
  }
  // Every request goes to this proxy, which refuses it.
  await using proxy = fileServer(new Map());
  const { code, err } = await runIn(
    box,
    task("release", "--out", box.root, "--target", "x86_64-pc-windows-msvc"),
    {
      cwd: ROOT,
      env: { DENO_DIR: cache, HTTPS_PROXY: proxy.url, HTTP_PROXY: proxy.url },
    },
  );
  assert.equal(code, 1);
  assert.match(err, /Deno's runtime for x86_64-pc-windows-msvc could not be downloaded/);
  assert.ok(!exists(join(box.root, "release")));
});
