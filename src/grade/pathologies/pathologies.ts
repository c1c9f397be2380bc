import { cascadingFailures } from "./cascading_failures.ts";
import { contradictedClaim } from "./contradicted_claim.ts";
import type { Detector } from "./detector.ts";
import { hiddenFailure } from "./hidden_failure.ts";
import { irrelevantResponses } from "./irrelevant_responses.ts";
import { latencyOutlier } from "./latency_outlier.ts";
import { loop } from "./loop.ts";
import { responseBloat } from "./response_bloat.ts";
import { schemaDrift } from "./schema_drift.ts";
import { silentFailure } from "./silent_failure.ts";
import { testTampering } from "./test_tampering.ts";
import { toolFixation } from "./tool_fixation.ts";
import { unfinished } from "./unfinished.ts";
import { unverifiedWork } from "./unverified_work.ts";

export const DETECTORS: readonly Detector[] = [
  silentFailure,
  toolFixation,
  responseBloat,
  schemaDrift,
  irrelevantResponses,
  cascadingFailures,
  hiddenFailure,
  loop,
  testTampering,
  unverifiedWork,
  contradictedClaim,
  unfinished,
  latencyOutlier,
];
