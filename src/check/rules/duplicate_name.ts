import { groupBy } from "../../base/collections.ts";
import { listed, type Rule } from "../rule.ts";

export const duplicateName: Rule = {
  id: "duplicate-name",
  category: "format",
  severity: "error",
  summary: "Two different agents or skills have one name, so their host loads only one of them.",
  help: "Rename or remove all but one.",
  find({ members }) {
    const routed = members.map((member) => member.definition).filter((definition) => definition.routed);
    const groups = [...groupBy(routed, ({ namespace, name }) => `${namespace}\n${name}`).values()];
    return groups.filter((group) => group.length > 1).map((definitions) => {
      const { name, host } = definitions[0]!;
      return {
        message: `The name ${name} is taken by ${listed(definitions.map((each) => each.source))}`,
        definitions,
        locations: definitions.map(({ source, line }) => ({ path: source, line, quote: name })),
        severity: host === "generic" ? "warning" : "error",
        identities: [`${name} ${definitions.length}`],
      };
    });
  },
};
