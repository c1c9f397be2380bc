/** As much of a snapshot's shape as verifying it relies on. Keys that a later version adds pass through. */
import { z } from "zod";
import { GROUPINGS } from "../rank/scoring.ts";
import { taskSchema } from "./entry_schema.ts";
import { type Statement, STATEMENT_TYPE } from "./statement.ts";

const measured = z.number().nullable();
const score = { score: measured, upper: measured, rate: measured, n: z.number(), confidence: z.string() };

const statementSchema = z.object({
  _type: z.literal(STATEMENT_TYPE),
  subject: z.array(z.object({ name: z.string(), digest: z.object({ sha256: z.string() }) })),
  predicate: z.object({
    createdAt: z.string(),
    scoringVersion: z.number(),
    settings: z.object({
      asOf: z.number(),
      until: measured,
      periodDays: measured,
      project: z.string().nullable(),
      domain: z.string().nullable(),
      by: z.enum(GROUPINGS),
      decayLambda: z.number(),
      useDifficulty: z.boolean(),
      agent: z.string().nullable(),
    }),
    profiles: z.array(z.object({ agent: z.string(), ...score, domains: z.array(z.object(score)) })),
    definitions: z.array(z.object({ name: z.string(), digest: z.string() })),
    tasks: z.array(taskSchema).optional(),
  }),
});

/** The statement, or what is wrong with it. */
export function checkedStatement(value: unknown): Statement | string {
  const [issue] = statementSchema.safeParse(value).error?.issues ?? [];
  return issue === undefined ? value as Statement : `${issue.path.join(".")}: ${issue.message}`;
}
