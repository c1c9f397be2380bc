import type { Rule } from "../rule.ts";
import { differentLimits, opposedDirectives, rivalChoices } from "./contradictions.ts";
import { uncoveredDomain, weakDomain } from "./domain_gaps.ts";
import { duplicateName } from "./duplicate_name.ts";
import { listingOverBudget } from "./listing_over_budget.ts";
import { longDescription } from "./long_description.ts";
import { malformedDefinition } from "./malformed_definition.ts";
import { missingDescription } from "./missing_description.ts";
import { noBoundary } from "./no_boundary.ts";
import { noUncertaintyGuidance } from "./no_uncertainty_guidance.ts";
import { overlappingScope } from "./overlapping_scope.ts";
import { sharedTrigger } from "./shared_trigger.ts";
import { unparsableDefinition } from "./unparsable_definition.ts";
import { vagueScope } from "./vague_scope.ts";

/** Every rule, in the order that findings of one severity are shown. */
export const RULES: readonly Rule[] = [
  opposedDirectives,
  rivalChoices,
  differentLimits,
  duplicateName,
  missingDescription,
  overlappingScope,
  sharedTrigger,
  unparsableDefinition,
  malformedDefinition,
  listingOverBudget,
  longDescription,
  vagueScope,
  uncoveredDomain,
  weakDomain,
  noBoundary,
  noUncertaintyGuidance,
];
