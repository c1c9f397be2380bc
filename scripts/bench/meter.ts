/** Loaded before the program under measurement, to print what the process used as it ends. */
addEventListener("unload", () => {
  const usage = process.resourceUsage();
  // On Linux `maxRSS` starts from the size of the parent that forked, and the kernel's own mark does not.
  const status = Deno.build.os === "linux" ? Deno.readTextFileSync("/proc/self/status") : "";
  console.error(
    JSON.stringify({ ...usage, maxRSS: Number(/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? usage.maxRSS) }),
  );
});
