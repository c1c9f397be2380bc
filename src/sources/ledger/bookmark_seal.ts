/** What a bookmark says goes into signed entries. So it opens only under the key, the rules and the settings that wrote it. */
import type { SaltedHash } from "../../crypto/digest.ts";
import { RULES_VERSION } from "../../evidence/task.ts";
import type { FileBookmark } from "../logs/log_file.ts";
import type { Settings } from "../settings/settings.ts";

const VERSION = 1;
/** A value of the store holds 64 KiB, and a character may take two bytes. */
const LONGEST = 30_000;

export class BookmarkSeal {
  readonly #basis: string;

  constructor(
    private readonly salted: SaltedHash,
    { privacyMode, abandonmentTimeoutMinutes, config }: Settings,
  ) {
    const settings = [privacyMode, abandonmentTimeoutMinutes, config.runners, config.domains];
    this.#basis = JSON.stringify(["bookmark", VERSION, RULES_VERSION, settings]);
  }

  /** Nothing where it is too long to store. */
  close(bookmark: FileBookmark): string | undefined {
    const text = JSON.stringify(bookmark);
    return text.length > LONGEST ? undefined : this.#sealed(text);
  }

  open(stored: string): FileBookmark | null {
    const text = stored.slice(stored.indexOf(" ") + 1);
    return stored === this.#sealed(text) ? JSON.parse(text) : null;
  }

  #sealed(text: string): string {
    return `${this.salted(this.#basis + text)} ${text}`;
  }
}
