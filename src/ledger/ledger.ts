/** A store's chains, verified as they are read. */
import { causeOf } from "../base/errors.ts";
import { asObject, asString } from "../base/json.ts";
import type { Signer } from "../crypto/ed25519.ts";
import type { Evidence } from "../evidence/task.ts";
import { ChainWalk, openEvidence } from "./chain_walk.ts";
import { Contents, type HeldTask, type PagePlace } from "./contents.ts";
import type { Draft, Entry } from "./entry.ts";
import { LedgerFault } from "./faults.ts";
import { type Head, signHead, verifyHead } from "./head.ts";
import { GENESIS, type PackedPage, packPages, type Page, type PageEvidence, type Position } from "./page.ts";
import { readRememberedHeads, rememberHeads } from "./remembered_heads.ts";
import { KEYS, type Store } from "./store.ts";

export interface LedgerOptions {
  /** The ids of the keys whose chains are read. */
  readonly trusted: ReadonlySet<string>;
  /** Whether to read the other chains too, which only a check of the whole store may do. */
  readonly readsStrangers?: boolean;
  /** The file that remembers the heads last seen in this store. */
  readonly headsPath: string;
  warn(message: string): void;
}

/** One evaluator's chain, up to the head that was last read. */
export interface Chain {
  readonly evaluator: string;
  readonly head: Head;
  readonly versionstamp: string | null;
}

/** One commit holds 800 KiB: six pages with their evidence. */
const PAGES_PER_COMMIT = 6;
const PAGES_PER_READ = 100;

export class Ledger {
  readonly contents: Contents = new Contents();
  readonly chains: Map<string, Chain> = new Map();
  /** The chains that were not read, by evaluator, with the key that each claims. */
  readonly strangers: Map<string, string> = new Map();

  constructor(private readonly store: Store, private readonly options: LedgerOptions) {}

  /** Reads and verifies all that was written since the last call. */
  async refresh(): Promise<void> {
    // Read before the heads, so that a writer at work cannot make the store look behind.
    const remembered = readRememberedHeads(this.options.headsPath);
    const { trusted, readsStrangers } = this.options;
    for await (
      const { key, value, versionstamp } of this.store.list({ prefix: KEYS.heads }, PAGES_PER_READ)
    ) {
      const evaluator = String(key.at(-1));

      if (this.chains.get(evaluator)?.versionstamp === versionstamp) continue;
      if (!trusted.has(evaluator) && !readsStrangers) this.strangers.set(evaluator, claimedKey(value));
      else await this.#catchUp(evaluator, value, versionstamp, remembered.get(evaluator) ?? null);
    }
    for (const evaluator of trusted) await this.#requireEnd(evaluator, remembered.get(evaluator));
    this.#remember();
  }

  /**
   * Appends what `decide` asks for, given the contents. If another writer gets in first, it is asked again with
   * that writer's entries in view, so nothing is written twice. Gives the entries that this call wrote.
   */
  async append(signer: Signer, now: number, decide: () => Draft[] | Promise<Draft[]>): Promise<Entry[]> {
    const evaluator = signer.publicKey.id;
    const written: Entry[] = [];
    attempts: for (;;) {
      await this.refresh();
      const from = this.chains.get(evaluator)?.head ?? GENESIS;
      for (const pages of inGroups(packPages(await decide(), from, new Date(now).toISOString()))) {
        if (!await this.#commit(pages, signer)) continue attempts;
        for (const page of pages) written.push(...page.entries);
      }
      this.#remember();
      return written;
    }
  }

  /** The verified evidence of tasks, by their ids. */
  async evidenceOf(tasks: Iterable<HeldTask>): Promise<Map<string, readonly Evidence[]>> {
    const found = new Map<string, readonly Evidence[]>();
    for (const [page, held] of Map.groupBy(tasks, (task) => task.page)) {
      const evidence = await this.#evidenceAt(page);
      for (const { entry, index } of held) found.set(entry.task.id, evidence[index] ?? []);
    }
    return found;
  }

  /** Every page of a chain with its evidence, verified again as it is read. */
  async *history({ evaluator, head }: Chain): AsyncGenerator<{ page: Page; evidence: PageEvidence }> {
    for await (const page of this.#pages(evaluator, GENESIS, head, null)) {
      yield { page, evidence: await this.#evidenceAt({ ...page, evaluator }) };
    }
  }

  /** Checks the evidence of every page, which reads that only feed a score leave unread. */
  async verifyEvidence(): Promise<void> {
    for (const page of this.contents.pages) await this.#evidenceAt(page);
  }

  /** A head that was deleted or put back would hide pages, and the next write would replace them. */
  async #requireEnd(evaluator: string, remembered: Position | undefined): Promise<void> {
    const chain = this.chains.get(evaluator);
    if (chain === undefined && remembered !== undefined) {
      throw new LedgerFault(evaluator, `it is gone, and once reached page ${remembered.sequence}`);
    }
    const next = (chain?.head.sequence ?? 0) + 1;
    if ((await this.store.get(KEYS.page(evaluator, next))).versionstamp === null) return;
    // A page and its head are written together, so a writer at work has moved the head by now.
    if ((await this.store.get(KEYS.head(evaluator))).versionstamp !== (chain?.versionstamp ?? null)) return;
    throw new LedgerFault(evaluator, `its head does not cover page ${next}`);
  }

  async #catchUp(
    evaluator: string,
    value: unknown,
    versionstamp: string,
    remembered: Position | null,
  ): Promise<void> {
    const { head } = await verifyHead(evaluator, value);
    const from = this.chains.get(evaluator)?.head ?? GENESIS;
    const pages = await Array.fromAsync(this.#pages(evaluator, from, head, remembered));
    for (const { sequence, evidenceHash, entries } of pages) {
      this.contents.add({ evaluator, sequence, evidenceHash }, entries);
    }
    this.chains.set(evaluator, { evaluator, head, versionstamp });
  }

  async *#pages(
    evaluator: string,
    from: Position,
    head: Head,
    remembered: Position | null,
  ): AsyncGenerator<Page> {
    const walk = new ChainWalk(evaluator, from, head, remembered);
    const range = {
      start: KEYS.page(evaluator, from.sequence + 1),
      end: KEYS.page(evaluator, head.sequence + 1),
    };
    for await (const { value } of this.store.list(range, PAGES_PER_READ)) {
      const page = walk.next(value);
      release(value as Uint8Array<ArrayBuffer>);
      yield page;
    }
    walk.finish();
  }

  async #evidenceAt(page: PagePlace): Promise<PageEvidence> {
    const { value } = await this.store.get(KEYS.evidence(page.evaluator, page.sequence));
    return openEvidence(page.evaluator, page, value);
  }

  /** Writes pages and their head in one step, unless the head has moved since it was read. */
  async #commit(pages: readonly PackedPage[], signer: Signer): Promise<boolean> {
    const evaluator = signer.publicKey.id;
    const key = KEYS.head(evaluator);
    const head = await signHead(pages.at(-1)!, signer);
    const writes = pages.flatMap(({ sequence, body, evidence }) => [
      { key: KEYS.page(evaluator, sequence), value: body },
      { key: KEYS.evidence(evaluator, sequence), value: evidence },
    ]);
    const check = { key, versionstamp: this.chains.get(evaluator)?.versionstamp ?? null };
    const versionstamp = await this.store.commit([...writes, { key, value: head }], check);
    if (versionstamp === null) return false;
    for (const { sequence, evidenceHash, entries } of pages) {
      this.contents.add({ evaluator, sequence, evidenceHash }, entries);
    }
    this.chains.set(evaluator, { evaluator, head, versionstamp });
    return true;
  }

  #remember(): void {
    const { trusted, headsPath, warn } = this.options;
    const chains = [...this.chains.values()].filter(({ evaluator }) => trusted.has(evaluator));
    try {
      rememberHeads(headsPath, new Map(chains.map(({ evaluator, head }) => [evaluator, head])));
    } catch (error) {
      warn(`Cannot remember the ledger's head in ${headsPath}: ${causeOf(error)}`);
    }
  }
}

/** The collector is slow to free buffers, which on a large ledger adds a quarter to the peak of memory. */
function release(bytes: Uint8Array<ArrayBuffer>): void {
  if (bytes.byteLength === bytes.buffer.byteLength) bytes.buffer.transfer(0);
}

function claimedKey(head: unknown): string {
  return asString(asObject(head).publicKey) ?? "";
}

function* inGroups(pages: Iterable<PackedPage>): Generator<PackedPage[]> {
  let group: PackedPage[] = [];
  for (const page of pages) {
    if (group.push(page) < PAGES_PER_COMMIT) continue;
    yield group;
    group = [];
  }
  if (group.length > 0) yield group;
}
