export interface Target {
  /** As `deno compile --target` names it. */
  readonly triple: string;
  readonly os: "linux" | "macos" | "windows";
  readonly cpu: "intel" | "arm";
}

export const TARGETS: readonly Target[] = [
  { triple: "x86_64-unknown-linux-gnu", os: "linux", cpu: "intel" },
  { triple: "aarch64-unknown-linux-gnu", os: "linux", cpu: "arm" },
  { triple: "x86_64-apple-darwin", os: "macos", cpu: "intel" },
  { triple: "aarch64-apple-darwin", os: "macos", cpu: "arm" },
  { triple: "x86_64-pc-windows-msvc", os: "windows", cpu: "intel" },
];

export function executableName(triple: string): string {
  return triple.includes("windows") ? "muster.exe" : "muster";
}

/** It holds no version, so that a host's "latest" address finds it. */
export function archiveName({ triple, os }: Target): string {
  return `muster-${triple}.${os === "windows" ? "zip" : "tar.gz"}`;
}
