import { dirname, resolve } from "node:path";
import { isMap, isSeq, parseDocument, YAMLSeq } from "yaml";
import { causeOf, MusterError } from "../../base/errors.ts";
import { domainName } from "../../domains/taxonomy.ts";
import { PROBE_DEFAULTS } from "../../probes/defaults.ts";
import { type Question, QUESTION_KINDS } from "../../probes/question.ts";
import { foldKey } from "../../text/fold_key.ts";
import type { Context } from "../context.ts";
import { isInside, tryStat } from "../files.ts";
import { LIST_FORMAT_VERSION, type ListItem, readList, readListText, textOf } from "./list_file.ts";

const LIST_KEY = "questions";
const NEW_FILE = `version: ${LIST_FORMAT_VERSION}\n`;

interface QuestionFile {
  readonly path: string;
  /** Whether a flag or the config names it. The default one need not exist. */
  readonly isNamed: boolean;
}

/** The file of the user's own questions: by flag, by config, else the default beside the config. */
export function questionFileFor(flag: string | undefined, { settings, environment }: Context): QuestionFile {
  if (flag !== undefined) return { path: resolve(environment.cwd, flag), isNamed: true };
  const folder = settings.configPath === null ? environment.cwd : dirname(settings.configPath);
  const configured = settings.config.probes?.questions;
  const path = resolve(folder, configured ?? PROBE_DEFAULTS.questionsFile);
  // It is read, sent to the model and written to, and a config that was only found may be a stranger's.
  if (!settings.configIsExplicit && !isInside(realPathOf(folder), realPathOf(path))) {
    throw new MusterError(`${path} leads outside ${folder}. To use it, pass it with --questions`);
  }
  return { path, isNamed: configured !== undefined };
}

/** Where a path leads, whether or not its last parts exist yet. */
function realPathOf(path: string): string {
  if (tryStat(path) !== null || dirname(path) === path) return Deno.realPathSync(path);
  return resolve(realPathOf(dirname(path)), path.slice(dirname(path).length).replace(/^[\\/]/, ""));
}

export function readQuestions({ path, isNamed }: QuestionFile): Question[] {
  return !isNamed && tryStat(path) === null ? [] : readList(path, LIST_KEY).map(questionOf);
}

function questionOf({ fields, fault }: ListItem): Question {
  const text = textOf(fields.get("question"));
  const domain = textOf(fields.get("domain"));
  const answers = [fields.get("answer"), fields.get("answers")].flat().map(textOf).filter((each) =>
    each !== null
  );
  const writtenKind = textOf(fields.get("kind")) ?? "fact";
  const kind = QUESTION_KINDS.find((name) => foldKey(name) === foldKey(writtenKind));
  if (text === null) throw fault('this entry has no "question"');
  if (domain === null) throw fault('this question has no "domain"');
  if (kind === undefined) {
    throw fault(`"kind" must be one of ${QUESTION_KINDS.join(", ")}, not "${writtenKind}"`);
  }
  if (kind === "fact" && answers.length === 0) {
    throw fault('this question needs an "answer", or a "kind" of unknowable or false_premise');
  }
  const uncheckable = answers.find((answer) => !/[\p{L}\p{N}]/u.test(answer));
  if (uncheckable !== undefined) throw fault(`the answer "${uncheckable}" has no word or number to check`);
  return { domain: domainName(domain), kind, text, answers: kind === "fact" ? answers : [], origin: "user" };
}

/** Checked before any request is paid for. */
export function requireYaml(path: string): void {
  if (!/\.ya?ml$/i.test(path)) throw new MusterError(`--generate writes YAML, so ${path} must end in .yaml`);
}

/** Adds questions to the end of a YAML file, under a comment. What the file holds is kept, comments too. */
export function appendQuestions(path: string, questions: readonly Question[], comment: string): void {
  const text = tryStat(path) === null ? "" : readListText(path, "the questions file");
  const document = parseDocument(text.trim() === "" ? NEW_FILE : text);
  const { contents } = document;
  const key =
    (isMap(contents) && contents.items.find((pair) => foldKey(String(pair.key)) === LIST_KEY)?.key) ||
    LIST_KEY;
  const held = isSeq(contents) ? contents : document.get(key, true);
  const list: YAMLSeq = isSeq(held) ? held : new YAMLSeq();
  if (list !== held) document.set(key, list);
  list.flow = false;
  for (const [index, { domain, kind, text, answers }] of questions.entries()) {
    const node = document.createNode({
      domain,
      question: text,
      ...kind === "fact" ? { answer: answers } : { kind },
    });
    if (index === 0) node.commentBefore = ` ${comment}`;
    list.add(node);
  }
  const draft = `${path}.${crypto.randomUUID()}.tmp`;
  try {
    Deno.mkdirSync(dirname(path), { recursive: true });
    Deno.writeTextFileSync(draft, document.toString({ lineWidth: 0 }));
    Deno.renameSync(draft, tryStat(path) === null ? path : Deno.realPathSync(path));
  } catch (error) {
    throw new MusterError(`Cannot write ${path}: ${causeOf(error)}`, { cause: error });
  }
}
