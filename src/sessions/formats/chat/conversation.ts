/** What the formats made of chat messages share. */
import { asObject, asString, type JsonObject } from "../../../base/json.ts";
import type { SessionBuilder } from "../../builder.ts";
import type { Reading, RecordReader } from "../../format.ts";
import { compact, objectsIn, textOf } from "../../values.ts";

type ConversationHandler = (
  session: SessionBuilder,
  messages: readonly JsonObject[],
  reading: Reading,
  document: JsonObject,
) => void;

/** The history that a document holds, with the words that answered it where it logs a request. Null for a bare message. */
function historyIn(record: JsonObject): JsonObject[] | null {
  const request = asObject(record.request ?? record.body ?? record);
  const history = [request.messages, request.traj, request.input, request.conversation].find(Array.isArray);
  const response = asObject(record.response ?? record);
  if (history === undefined && !Array.isArray(response.output) || "role" in record || "call_id" in record) {
    return null;
  }
  const replies = [objectsIn(response.choices)[0]?.message, response.role === "assistant" && response];
  // Calls in the last reply were only proposed: nothing shows that they were made.
  const words = objectsIn(replies).map(({ role, content }) => ({ role, content: textOf(content) }));
  return [...objectsIn(history), ...words, ...objectsIn(response.output)];
}

export function messagesIn(record: JsonObject): JsonObject[] {
  return historyIn(record) ?? [record];
}

/** Reads bare messages as one conversation, and each document as one, unless the next document extends it. */
export function conversationReader(reading: Reading, handle: ConversationHandler): RecordReader {
  let messages: JsonObject[] = [];
  let document: JsonObject = {};
  const lines = new Map<unknown, number>();
  const flush = (): void => {
    if (messages.length === 0) return;
    const session = reading.session();
    session.model = asString(
      document.model ?? asObject(document.response).model ?? asObject(document.request).model,
    );
    handle(
      session,
      messages,
      { ...reading, lineOf: (entry) => lines.get(entry) ?? reading.lineOf(entry) },
      document,
    );
  };
  return {
    accept(record, line) {
      const history = historyIn(record);
      if (history === null) {
        lines.set(record, line);
        return void messages.push(record);
      }
      if (!continues(history, messages)) flush();
      [messages, document] = [history, record];
      lines.clear();
      for (const message of history) lines.set(message, reading.lineOf(message));
    },
    finish: flush,
  };
}

/** A request log sends the whole history again each time. The last reply may be respelt, so it is not compared. */
function continues(later: readonly JsonObject[], earlier: readonly JsonObject[]): boolean {
  const spelt = (message: JsonObject | undefined): string => compact(message?.content ?? message?.output);
  const compared = earlier.slice(0, Math.max(1, earlier.length - 1)).filter(({ role }) => role === "user");
  const laterPrompts = later.filter(({ role }) => role === "user");
  return later.length > earlier.length &&
    compared.every((message, index) => spelt(message) === spelt(laterPrompts[index]));
}

/** Counts the parts of a message that look like calls or results, but that its format does not have. */
export function noteStrangeParts(
  message: JsonObject,
  reading: Reading,
  isKnown: (part: JsonObject) => boolean,
): void {
  for (const part of objectsIn(message.parts ?? message.content)) {
    const name = asString(part.type) ?? Object.keys(part)[0] ?? "";
    if (/^(?:tool|function)/i.test(name) && !isKnown(part)) reading.unknown(`${name} of another shape`);
  }
}
