import assert from "node:assert/strict";
import { scoreDomains } from "../../src/domains/score.ts";
import { buildTaxonomy, type ConfiguredDomain } from "../../src/domains/taxonomy.ts";
import { words } from "../../src/text/tokenize.ts";

function domainsOf(text: string, configured?: ConfiguredDomain[]) {
  return [...scoreDomains(buildTaxonomy(configured), [{ words: words(text), weight: 1 }]).keys()];
}

Deno.test("keywords match whole words, singular or plural, and the longest wins", () => {
  assert.equal(buildTaxonomy().domains.length, 18);
  assert.deepEqual(domainsOf("a reactive, interesting flaw in the latest syntax"), []);
  assert.deepEqual(domainsOf("slow queries in two databases"), ["databases"]);
  assert.deepEqual(domainsOf("React Native"), ["mobile"]);
  assert.deepEqual(domainsOf("데이터베이스를 관리합니다"), ["databases"]);
});

Deno.test("the config picks, extends, replaces and adds domains", () => {
  assert.deepEqual(domainsOf("React and SQL", ["Databases"]), ["databases"]);
  const extended = [{ name: "databases", extends: "builtin" as const, keywords: ["DuckDB"] }];
  assert.deepEqual([domainsOf("duckdb", extended), domainsOf("SQL", extended)], [["databases"], [
    "databases",
  ]]);
  assert.deepEqual(domainsOf("SQL", [{ name: "databases", keywords: ["DuckDB"] }]), []);
  assert.deepEqual(domainsOf("Начисляет ЗАРПЛАТУ", [{ name: "Pay roll", keywords: ["зарплату"] }]), [
    "pay_roll",
  ]);
});

Deno.test("an unknown domain is a warning with a suggestion", () => {
  assert.match(
    buildTaxonomy(["backend", "database"]).warnings.join(),
    /"database".*did you mean "databases"/,
  );
});
