/**
 * Adds agents from one collection to a team that already has their roles, with names and titles removed, and asks
 * whether `nearest[0]` is the twin. Then asks whether two agents alone are told to overlap.
 */
import { count, groupBy, unique } from "../../src/base/collections.ts";
import { analyse, type Analysis } from "../../src/check/analyse.ts";
import { type Definition, type Passage, promptOf } from "../../src/definitions/definition.ts";
import { buildTaxonomy } from "../../src/domains/taxonomy.ts";
import { cosine, countTerms, inverseFrequency, tfidf } from "../../src/text/tfidf.ts";
import { terms } from "../../src/text/tokenize.ts";
import { share } from "./data.ts";
import { definitionAt, labels } from "./definitions/collections.ts";

const taxonomy = buildTaxonomy();
const roles = new Map(labels("roles").map((row) => [row.path!, row.role!]));
const twins = labels("same-role").map((row) => ({ query: row.query!, target: row.target! }));
const collectionOf = (path: string): string => path.split("/")[0]!;
const paths = unique([...roles.keys(), ...twins.flatMap(({ query, target }) => [query, target])]);
const originals = new Map(paths.map((path) => [path, definitionAt(path)]));

/** With `everywhere`, the role's name is also cut from the running text: "You are a data engineer". */
function anonymous(path: string, everywhere: boolean): Definition {
  const definition = originals.get(path)!;
  const role = new RegExp(`\\b${(roles.get(path) ?? "").split(/[^a-z0-9]+/).join("[- ]")}\\b`, "gi");
  const cut = (passage: Passage): Passage => {
    const text = passage.text.replace(/^# .*$/m, "");
    return { ...passage, text: everywhere ? text.replace(role, "") : text };
  };
  const description = definition.description && cut(definition.description);
  const name = String(paths.indexOf(path));
  return { ...definition, id: path, name, pools: ["team"], description, body: definition.body.map(cut) };
}

function nearestByTfidf(team: readonly Definition[]): (query: string) => string | undefined {
  const counts = team.map((each) => countTerms(terms(`${each.description?.text ?? ""}\n${promptOf(each)}`)));
  const rarity = inverseFrequency(counts);
  const vectors = counts.map((each) => tfidf(each, rarity));
  return (query) => {
    const own = team.findIndex((each) => each.id === query);
    const scores = vectors.map((vector, index) => index === own ? -1 : cosine(vector, vectors[own]!));
    return team[scores.indexOf(Math.max(...scores))]?.id;
  };
}

function measureNearest(title: string, trials: Iterable<typeof twins>, everywhere: boolean): void {
  const hits = { muster: 0, tfidf: 0 };
  for (const trial of trials) {
    const members = [...roles.keys()].filter((path) => collectionOf(path) === collectionOf(trial[0]!.target));
    const team = unique([...members, ...trial.map(({ query }) => query)]).map((path) =>
      anonymous(path, everywhere)
    );
    const { agents } = analyse(team, { taxonomy, rules: [] });
    const nearest = new Map(agents.map((agent) => [agent.definition.id, agent.nearest[0]?.id]));
    const plain = nearestByTfidf(team);
    hits.muster += count(trial, ({ query, target }) => nearest.get(query) === target);
    hits.tfidf += count(trial, ({ query, target }) => plain(query) === target);
  }
  console.log(
    `${title}: muster ${share(hits.muster, twins.length)}, TF-IDF ${share(hits.tfidf, twins.length)}`,
  );
}

function alone(a: string, b: string): Analysis {
  return analyse([a, b].map((path) => ({ ...originals.get(path)!, id: path, pools: ["team"] })), {
    taxonomy,
  });
}

const found = count(twins, ({ query, target }) => alone(query, target).overlaps.length > 0);
console.log(`A team of two twins overlaps: ${share(found, twins.length)}`);
const strangers = twins.map(({ query }, index) =>
  [query, twins[(index * 7 + 101) % twins.length]!.target] as const
)
  .filter(([a, b]) => roles.get(a) !== roles.get(b));
const alarms = count(strangers, ([a, b]) => alone(a, b).overlaps.length > 0);
console.log(`A team of two different roles overlaps: ${share(alarms, strangers.length)}`);

const batches = [
  ...groupBy(twins, ({ query, target }) => collectionOf(query) + collectionOf(target)).values(),
];
measureNearest("Twin is nearest, a collection's agents added together", batches, false);
measureNearest("The same, with the role's name cut from the text too", batches, true);
if (!Deno.args.includes("--quick")) {
  measureNearest("Twin is nearest, added one at a time", twins.map((twin) => [twin]), false);
}
