/** tool-call-grader's tools, under its names and arguments, and `check_agents`. */
import { z } from "zod";
import { runCheck } from "../app/check/run_check.ts";
import { gradeCall, type GradeLogOptions, gradeSession } from "../grade/library.ts";
import { checkJson } from "../report/check/json.ts";
import type { Context } from "../sources/context.ts";
import { type Tool, tool } from "./tool.ts";

const call = z.looseObject({
  tool: z.string().describe("The tool's name. `bash` with `args.command` is read as a shell command"),
  args: z.unknown().optional(),
  response: z.unknown().optional(),
  error: z.unknown().optional(),
  agent: z.string().optional(),
  timestamp: z.union([z.number(), z.string()]).optional(),
  latency_ms: z.number().optional(),
});

function gradeOptions({ settings: { config } }: Context): GradeLogOptions {
  return { ...config.grade, runners: config.runners ?? [] };
}

export const ANALYSIS_TOOLS: readonly Tool[] = [
  tool({
    name: "grade_call",
    description: "One tool call's signals, and what any test, build or lint command in it really showed.",
    input: { call },
  }, (args, context) => gradeCall(args.call, gradeOptions(context))),
  tool({
    name: "grade_session",
    description: "A list of tool calls as one run: its outcome, what went wrong in it, and its health score.",
    input: { calls: z.array(call).min(1) },
  }, (args, context) => gradeSession({ calls: args.calls, options: gradeOptions(context) })),
  tool(
    {
      name: "check_agents",
      description: "What is stale, unloaded or at odds in agent files, each with its place and a remedy.",
      input: {
        path: z.string().optional().describe("A file or folder. Default: this project"),
        recursive: z.boolean().optional().describe("Also read plain prompt files in every subfolder"),
      },
    },
    async (args, context) =>
      checkJson(
        await runCheck(args.path === undefined ? [] : [args.path], context, { recursive: args.recursive }),
      ),
  ),
];
