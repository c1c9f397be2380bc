import type { HookChange } from "../app/hook_setup.ts";
import { withoutSecrets } from "../text/secrets.ts";
import { type Block, bullets, code, codeBlock, text } from "./document.ts";

export function hookChangeDocument({ action, host, path, before, after, notes }: HookChange): Block[] {
  const isInstall = action === "install";
  const done = before === after
    ? `The stop hook for ${host.title} is ${isInstall ? "already" : "not"} in `
    : `${isInstall ? "Added" : "Removed"} the stop hook for ${host.title} ${isInstall ? "to" : "from"} `;
  const emptied = before !== null && after === null ? ", and the file with it: it held nothing else." : ".";
  return [
    text([done, code(path), emptied]),
    ...before === after
      ? []
      : [codeBlock(changedLines(before ?? "", after ?? "").map(withoutSecrets), "diff")],
    ...notes.length === 0 ? [] : [bullets(isInstall ? "Before it works:" : null, notes)],
    ...isInstall ? [text(["To undo: ", code(`muster hook --uninstall ${host.name}`)])] : [],
  ];
}

/** A line that opens an object or a list under a name, and holds no value. */
const OPENING_KEY = /^\s*"[^"]*":\s*[[{]\s*$/;
const CLOSING = /^\s*[\]}],?\s*$/;

/**
 * Only lines that changed are shown, below the names that they stand under, since settings may hold secrets.
 * A line that gained a comma did not change.
 */
function changedLines(before: string, after: string): string[] {
  const [old, now] = [before, after].map((each) => each.split(/\r?\n/).filter(Boolean)) as [
    string[],
    string[],
  ];
  const isAdded = now.length >= old.length;
  const [longer, shorter] = isAdded ? [now, old] : [old, now];
  const bare = (line: string | undefined): string | undefined => line?.replace(/,$/, "");
  const [sign, other] = isAdded ? "+-" : "-+";
  const shown: string[] = [];
  const keys: { readonly line: string; isShown: boolean }[] = [];
  let kept = 0;
  for (const line of longer) {
    const isKept = bare(line) === bare(shorter[kept]);
    const depth = line.search(/\S/);
    const closed = depth !== -1 && depth <= (keys.at(-1)?.line.search(/\S/) ?? -1) ? keys.pop() : undefined;
    if (isKept) {
      kept++;
      if (closed?.isShown && CLOSING.test(line)) shown.push(`  ${line}`);
      if (OPENING_KEY.test(line)) keys.push({ line, isShown: false });
      continue;
    }
    for (const key of keys.filter(({ isShown }) => !isShown)) {
      shown.push(`  ${key.line}`);
      key.isShown = true;
    }
    shown.push(`${sign} ${line}`);
  }
  return [...shorter.slice(kept).map((line) => `${other} ${line}`), ...shown];
}
