import type { LogFormat } from "../format.ts";
import { atif } from "./atif.ts";
import { anthropicMessages } from "./chat/anthropic_messages.ts";
import { openaiChat } from "./chat/openai_chat.ts";
import { openaiResponses } from "./chat/openai_responses.ts";
import { claudeCode } from "./claude/claude_code.ts";
import { claudeStream } from "./claude/claude_stream.ts";
import { clineApi } from "./cline_api.ts";
import { clineUi } from "./cline_ui.ts";
import { codex } from "./codex/codex.ts";
import { codexExec } from "./codex/codex_exec.ts";
import { copilot } from "./copilot.ts";
import { cursor } from "./cursor.ts";
import { gemini } from "./gemini.ts";
import { mcp } from "./mcp.ts";
import { miniSweAgent } from "./mini_swe_agent.ts";
import { opencode } from "./opencode.ts";
import { openhands } from "./openhands.ts";
import { openinference, otelGenai } from "./otel.ts";
import { plainCalls } from "./plain_calls.ts";
import { sweAgent } from "./swe_agent.ts";

/** The first that recognises a file reads it, so the specific come before the general. */
export const FORMATS: readonly LogFormat[] = [
  claudeCode,
  claudeStream,
  codex,
  codexExec,
  gemini,
  opencode,
  copilot,
  cursor,
  atif,
  sweAgent,
  openhands,
  openinference,
  otelGenai,
  mcp,
  clineUi,
  clineApi,
  miniSweAgent,
  openaiResponses,
  anthropicMessages,
  openaiChat,
  plainCalls,
];
