import type { Subject } from "./subject.ts";

const OWNED_FROM = 0.5;
/** An agent with no strong domain still owns its best one, from this score up. */
const BEST_OWNED_FROM = 0.3;
const TOUCHED_FROM = 0.15;

/** Domains so close that an expert in one fairly answers the other's questions. */
const KIN: readonly (readonly [string, string])[] = [
  ["backend", "api_design"],
  ["backend", "databases"],
  ["backend", "distributed_systems"],
  ["architecture", "api_design"],
  ["architecture", "distributed_systems"],
  ["devops", "cloud"],
  ["devops", "observability"],
  ["ml_ai", "data_science"],
];

/** The domains that are an agent's job, strongest first. */
export function ownedDomains({ domains }: Subject): string[] {
  const ranked = [...domains].sort((a, b) => b[1] - a[1]);
  return ranked.filter(([, score], place) => score >= (place === 0 ? BEST_OWNED_FROM : OWNED_FROM))
    .map(([name]) => name);
}

/** The domains that an agent owns, mentions or borders on. Their questions are never out of its scope. */
export function arguableDomains(subject: Subject): Set<string> {
  const owned = ownedDomains(subject);
  const touched = [...subject.domains].filter(([, score]) => score >= TOUCHED_FROM).map(([name]) => name);
  const kin = KIN.filter((pair) => pair.some((name) => owned.includes(name))).flat();
  return new Set([...touched, ...kin]);
}
