import { groupBy, unique } from "../../base/collections.ts";
import { headOf, listed, type Rule } from "../rule.ts";

export const sharedTrigger: Rule = {
  id: "shared-trigger",
  category: "overlap",
  severity: "warning",
  summary: "Descriptions that otherwise differ quote the same phrase as their cue.",
  help: `Keep the phrase in one description, or add to the other: "Do not use for X (use other-name)".`,
  find({ overlaps, maxOverlapScore }) {
    const pairs = overlaps.filter((overlap) => overlap.score <= maxOverlapScore);
    return [...groupBy(pairs, (overlap) => overlap.sharedTriggers[0]).values()].map((group) => {
      const definitions = unique(
        group.flatMap((overlap) => overlap.members.map((member) => member.definition)),
      );
      const phrases = unique(group.flatMap((overlap) => overlap.sharedTriggers)).map((phrase) =>
        `"${phrase}"`
      );
      return {
        message: `${listed(definitions.map((each) => each.id))} each answer to ${listed(phrases)}`,
        definitions,
        locations: definitions.map(headOf),
        identities: definitions.map((definition) => `${definition.name}\n${phrases[0]}`),
      };
    });
  },
};
