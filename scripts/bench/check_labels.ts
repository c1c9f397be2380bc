/** Top domains, conflict look-alikes and broken frontmatter, each against its labels. */
import { count } from "../../src/base/collections.ts";
import { analyse } from "../../src/check/analyse.ts";
import type { Definition } from "../../src/definitions/definition.ts";
import { buildTaxonomy } from "../../src/domains/taxonomy.ts";
import { share } from "./data.ts";
import { definitionAt, labels } from "./definitions/collections.ts";

const taxonomy = buildTaxonomy();

const domains = labels("domains");
const accepted = count(domains, (row) => {
  const [top = "none"] = analyse([definitionAt(row.path!)], { taxonomy }).agents[0]!.domains.keys();
  const isAccepted = row.accepted_domains!.split(",").includes(top);
  if (!isAccepted) console.log(`  ${row.path}: ${top}, not ${row.accepted_domains}`);
  return isAccepted;
});
console.log(`The top domain is an accepted one: ${share(accepted, domains.length)}`);

/** As a rule that always loads, so that the words alone must tell a conflict from a look-alike. */
function asRule(path: string): Definition {
  return {
    ...definitionAt(path),
    id: path,
    kind: "rule",
    routed: false,
    activation: "always",
    pools: ["all"],
  };
}

function fires(row: Record<string, string>): boolean {
  const { findings } = analyse([asRule(row.path_a!), asRule(row.path_b!)], { taxonomy });
  return findings.some((finding) => finding.category === "conflict" && finding.definitions.length === 2);
}

for (const label of ["false", "real-opposition"]) {
  const rows = labels("conflict-lookalikes").filter((row) => row.model_label === label);
  console.log(`Pairs labelled ${label} that fire: ${share(count(rows, fires), rows.length)}`);
}

const broken = labels("invalid-frontmatter");
const recovered = count(broken, (row) => {
  const { description, defects } = definitionAt(row.path!);
  return description !== null && defects.length > 0 === row.kind!.startsWith("invalid");
});
console.log(`Awkward frontmatter is read, and reported only if invalid: ${share(recovered, broken.length)}`);
