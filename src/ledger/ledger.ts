/** A store's chains, verified as they are read. */
import { Buffer } from "node:buffer";
import { sum } from "../base/collections.ts";
import { causeOf } from "../base/errors.ts";
import { asObject, asString } from "../base/json.ts";
import type { Signer } from "../crypto/ed25519.ts";
import type { Evidence } from "../evidence/task.ts";
import { ChainWalk, openDetails, openEvidence } from "./chain_walk.ts";
import { Contents, type Held, type PagePlace } from "./contents.ts";
import type { Draft, Entry, StoredDetail } from "./entry.ts";
import { LedgerFault } from "./faults.ts";
import { isReview, mayHoldReviews, reviewsIn } from "./format_1.ts";
import { type Head, signHead, verifyHead } from "./head.ts";
import {
  GENESIS,
  type PackedPage,
  packPages,
  type Page,
  type PageDetails,
  type PageEvidence,
  type Position,
} from "./page.ts";
import { readRememberedHeads, rememberHeads } from "./remembered_heads.ts";
import { KEYS, type Store } from "./store.ts";

interface LedgerOptions {
  /** The ids of the keys whose chains are read. */
  readonly trusted: ReadonlySet<string>;
  /** Whether to read the other chains too, which only a check of the whole store may do. */
  readonly readsStrangers?: boolean;
  /** The file that remembers the heads last seen in this store. */
  readonly headsPath: string;
  warn(message: string): void;
}

/** One evaluator's chain, up to the head that was last read. */
interface Chain {
  readonly evaluator: string;
  readonly head: Head;
  readonly versionstamp: string | null;
}

/** One commit holds 800 KiB, keys included. */
const COMMIT_BYTES = 750 * 1024;
const PAGES_PER_READ = 100;

export class Ledger {
  readonly contents: Contents;
  readonly chains: Map<string, Chain>;
  /** The chains that were not read, by evaluator, with the key that each claims. */
  readonly strangers: Map<string, string> = new Map();

  /** It goes on from what an `earlier` one has read of the same store, which must not be used again. */
  constructor(private readonly store: Store, private readonly options: LedgerOptions, earlier?: Ledger) {
    this.contents = earlier?.contents ?? new Contents();
    this.chains = earlier?.chains ?? new Map();
  }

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
      for (const pages of inCommits(packPages(await decide(), from, new Date(now).toISOString()))) {
        if (!await this.#commit(pages, signer)) continue attempts;
        for (const page of pages) written.push(...page.entries);
      }
      this.#remember();
      return written;
    }
  }

  /** The verified evidence that their logs gave. */
  evidenceOf<H extends Held<Entry>>(held: Iterable<H>): Promise<Map<H, Evidence[]>> {
    const ofLog = async (page: PagePlace): Promise<Evidence[][]> =>
      (await this.#evidenceAt(page)).map((items) => items.filter((item) => !isReview(item)));
    return partsOf(held, ofLog);
  }

  /** The verified details of those that have one. */
  detailOf<H extends Held<Entry>>(held: Iterable<H>): Promise<Map<H, StoredDetail>> {
    return partsOf(held, (page) => this.#detailsAt(page));
  }

  /** Every page of a chain with its evidence and details, verified again as it is read. */
  async *history(
    { evaluator, head }: Chain,
  ): AsyncGenerator<{ page: Page; evidence: PageEvidence; details?: PageDetails }> {
    for await (const page of this.#pages(evaluator, GENESIS, head, null)) {
      const place = { ...page, evaluator };
      const evidence = await this.#evidenceAt(place);
      yield { page, evidence, ...page.detailHash && { details: await this.#detailsAt(place) } };
    }
  }

  /** Checks the evidence and details of every page, which reads that only feed a score leave unread. */
  async verifyEvidence(): Promise<void> {
    for (const page of this.contents.pages) {
      await Promise.all([this.#evidenceAt(page), this.#detailsAt(page)]);
    }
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
    for (const page of pages.filter(mayHoldReviews)) {
      const evidence = await this.#evidenceAt({ ...page, evaluator });
      for (const review of reviewsIn(page, evidence, evaluator)) this.contents.addFact(review);
    }
    this.#advance({ evaluator, head, versionstamp }, pages);
  }

  #advance(chain: Chain, pages: readonly (Page | PackedPage)[]): void {
    for (const { sequence, evidenceHash, detailHash, entries } of pages) {
      this.contents.add({ evaluator: chain.evaluator, sequence, evidenceHash, detailHash }, entries);
    }
    this.chains.set(chain.evaluator, chain);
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

  async #detailsAt(page: PagePlace): Promise<PageDetails> {
    if (page.detailHash === undefined) return [];
    const parts = await Array.fromAsync(
      this.store.list({ prefix: KEYS.details(page.evaluator, page.sequence) }, PAGES_PER_READ),
    );
    const bytes = Buffer.concat(
      parts.map(({ value }) => value).filter((value) => value instanceof Uint8Array),
    );
    return openDetails(page.evaluator, page, bytes);
  }

  /** Writes pages and their head in one step, unless the head has moved since it was read. */
  async #commit(pages: readonly PackedPage[], signer: Signer): Promise<boolean> {
    const evaluator = signer.publicKey.id;
    const key = KEYS.head(evaluator);
    const head = await signHead(pages.at(-1)!, signer);
    const writes = pages.flatMap(({ sequence, body, evidence, details }) => [
      { key: KEYS.page(evaluator, sequence), value: body },
      { key: KEYS.evidence(evaluator, sequence), value: evidence },
      ...details.map((value, part) => ({ key: [...KEYS.details(evaluator, sequence), part], value })),
    ]);
    const check = { key, versionstamp: this.chains.get(evaluator)?.versionstamp ?? null };
    const versionstamp = await this.store.commit([...writes, { key, value: head }], check);
    if (versionstamp === null) return false;
    this.#advance({ evaluator, head, versionstamp }, pages);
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

/** Reads each page once, however many of its entries are asked for. */
async function partsOf<H extends Held<Entry>, Part>(
  held: Iterable<H>,
  read: (page: PagePlace) => Promise<readonly (Part | null)[]>,
): Promise<Map<H, Part>> {
  const found = new Map<H, Part>();
  for (const [page, own] of Map.groupBy(held, (each) => each.page)) {
    const parts = await read(page);
    for (const each of own) if (parts[each.index]) found.set(each, parts[each.index]!);
  }
  return found;
}

function* inCommits(pages: Iterable<PackedPage>): Generator<PackedPage[]> {
  let [group, bytes]: [PackedPage[], number] = [[], 0];
  for (const page of pages) {
    const size = sum([page.body, page.evidence, ...page.details], ({ length }) => length);
    if (bytes + size > COMMIT_BYTES) {
      yield group;
      [group, bytes] = [[], 0];
    }
    group.push(page);
    bytes += size;
  }
  if (group.length > 0) yield group;
}
