import { about, type Rule } from "../rule.ts";

export const noUncertaintyGuidance: Rule = {
  id: "no-uncertainty-guidance",
  category: "uncertainty",
  severity: "info",
  summary: "An agent is not told what to do when it is unsure.",
  help: `Add a line such as "If you are unsure, say so and ask rather than guess".`,
  find: ({ members }) =>
    members.filter(({ definition, traits }) => definition.kind === "agent" && !traits.hasUncertaintyGuidance)
      .map(({ definition }) => about(definition, `${definition.id} is not told what to do when unsure`)),
};
