/** Runs Deno with a scratch home and a cleared environment, so that nothing reads real agent files or keys. */

/** The folder of Deno's module cache, which a child needs once its home is gone. */
export function denoDir(): string {
  const info = new Deno.Command(Deno.execPath(), { args: ["info", "--json"] }).outputSync();
  return JSON.parse(new TextDecoder().decode(info.stdout)).denoDir;
}

/** The whole environment of an isolated child. */
export function isolatedEnv(home: string): Record<string, string> {
  const kept = ["PATH", "TMPDIR", "TEMP", "SYSTEMROOT", "TERM", "NO_COLOR", "CI"].flatMap((name) => {
    const value = Deno.env.get(name);
    return value === undefined ? [] : [[name, value]];
  });
  return {
    ...Object.fromEntries(kept),
    HOME: home,
    USERPROFILE: home,
    DENO_DIR: denoDir(),
    DENO_NO_UPDATE_CHECK: "1",
  };
}

/** Downloads the locked dependencies. It needs the user's proxy and registry settings, so it comes first. */
export function installDependencies(): void {
  const options = { args: ["install", "--frozen", "--quiet"], stderr: "inherit" } as const;
  const { code } = new Deno.Command(Deno.execPath(), { ...options, args: [...options.args] }).outputSync();
  if (code !== 0) Deno.exit(code);
}
