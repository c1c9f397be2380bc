import { posix } from "node:path";

/** A path of a log, which may be from another system, joined to a folder. */
export function joinPath(folder: string, path: string): string {
  const forward = path.replaceAll("\\", "/");
  const isRooted = /^(?:[/~$]|[a-z]:\/)/i.test(forward);
  const joined = posix.normalize(isRooted ? forward : `${folder.replaceAll("\\", "/")}/${forward}`);
  return joined.length > 1 && joined.endsWith("/") ? joined.slice(0, -1) : joined;
}

/** Whether a path is a folder or lies under it. "." holds every relative path. */
export function isWithin(folder: string, path: string): boolean {
  if (folder === ".") return !path.startsWith("/") && !path.startsWith("..");
  return path === folder || path.startsWith(folder === "/" ? "/" : `${folder}/`);
}

export function fileName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
}
