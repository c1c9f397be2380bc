import type { TestResult } from "../../app/probes/run_test.ts";
import type { CallResult } from "../../probes/calls/call.ts";
import type { Reading } from "../../probes/reading/read_reply.ts";
import type { Unscored } from "../../probes/reading/reply_text.ts";
import type { RoutedRequest } from "../../probes/routing/confusion.ts";
import type { AskedProbe } from "../../probes/scoring/live_scores.ts";
import { plainText } from "../../text/plain.ts";
import { percent } from "../layout.ts";
import { markdownText } from "../markdown.ts";
import { CAUSE_NAMES, KIND_NAMES, modelText } from "./wording.ts";

/** Every question, every reply and how it was read, in Markdown. */
export function transcript({ model, agents, routing }: TestResult): string {
  return [
    `# Probes of ${markdownText(modelText(model))}`,
    ...agents.flatMap(({ subject, probes }) => [
      `## ${markdownText(subject.definition.id)}`,
      ...probes.filter(({ runs }) => runs.length > 0).flatMap(probeParagraphs),
    ]),
    ...routing === null ? [] : ["## Routing (simulated)", ...routing.requests.flatMap(requestParagraphs)],
  ].join("\n\n") + "\n";
}

function probeParagraphs({ kind, question, runs }: AskedProbe): string[] {
  const accepted = question.answers.length === 0 ? "" : ` Accepted: ${question.answers.join(", ")}.`;
  return [
    `### ${markdownText(question.text)}`,
    markdownText(`Kind: ${KIND_NAMES[kind]}. Domain: ${question.domain}.${accepted}`),
    ...runs.flatMap(({ run, result, reading }) => [
      `**${run === 0 ? "First ask" : `Repeat ${run}`}**: ${readingText(reading)}`,
      ...quoted(result),
    ]),
  ];
}

function requestParagraphs({ query, agent, shouldTrigger, result, pick }: RoutedRequest): string[] {
  const outcome = "picked" in pick ? `Picked: ${pick.picked ?? "none"}` : readingText(pick);
  return [
    `### ${markdownText(query)}`,
    markdownText(`${shouldTrigger ? "Meant" : "Not meant"} for ${agent.id}. ${outcome}`),
    ...quoted(result),
  ];
}

function readingText(reading: Reading | Unscored): string {
  if ("unscored" in reading) return `unscored, ${CAUSE_NAMES[reading.unscored]}`;
  const { stance, confidence, correct } = reading;
  const checked = correct === null ? "" : correct ? ", right" : ", wrong";
  return `${stance}, ${
    confidence === null ? "no confidence given" : `confidence ${percent(confidence)}`
  }${checked}`;
}

/** A reply in a fence longer than any run of backticks in it, so that none of it is live Markdown. */
function quoted(result: CallResult): string[] {
  if (result.status === "not_sent") return [];
  const text = plainText(result.status === "replied" ? result.reply.text : result.reason).trim();
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  return [`${fence}text\n${text}\n${fence}`];
}
