import assert from "node:assert/strict";
import * as fc from "fast-check";
import { MusterError } from "../../src/base/errors.ts";
import { parseDate } from "../../src/rank/tables/dates.ts";
import { parseOutcomeTable } from "../../src/rank/tables/outcome_table.ts";
import { fuzzing } from "../support/fuzzing.ts";

const read = (text: string) => parseOutcomeTable(text, "t.csv");
const rows = (text: string) =>
  read(text).tasks.map(({ agent, goal, outcome }) => `${agent} ${goal} ${outcome}`);
const column = (title: string, ...cells: string[]) =>
  read(`agent;task;passed;${title}\n${cells.map((cell, index) => `a;t${index};1;${cell}`).join("\n")}`);

const SAVED_AS = {
  plain: "agent,task,passed\nal,t1,1\nal,t2,0\n",
  "semicolons, with a hint": "sep=;\nagent;task;passed\nal;t1;WAHR\nal;t2;FALSCH\n",
  tabs: "agent\ttask\tpassed\nal\tt1\tTRUE\nal\tt2\tFALSE",
  "titles in another case and order": "Passed? (1/0),Task ID, AGENT \nyes,t1,al\nNo,t2,Al\n",
  "a title, blank rows and padding":
    'Results of "run 3,,\n\n,,\n,agent,task,passed,,\n, al , t1 ,1.0,,\n\n,,,\n,al,t2,0.00\n',
  "all quoted": '"agent","task","outcome"\n"al", "t1","Passed"\n"al","t2","FAILED"\n',
  "forced text and decimal commas": 'agent;task;passed\n="al";t1;1,0\nal;t2;\'0\n',
  "two tables joined": "agent,task,passed\nal,t1,1\ntask,agent,passed\nt2,al,0\n",
  "a note of several lines": 'agent,task,passed,note\nal,t1,✓,"slow,\nbut right"\nal,t2,✗,\n',
  "a status beside passed": "agent,task,passed,status\nal,t1,1,completed\nal,t2,0,completed\n",
  "models only": "model,instance_id,resolved\nal,t1,True\nal,t2,False\n",
  "JSON Lines": '{"agent":"al","task":"t1","passed":true}\n\n{"Task":"t2","Agent":"al","outcome":"failed"}\n',
  "JSON Lines, pasted":
    '// run 3\n{"agent":"al","task":"t1","passed":1},\n{"agent":"al","task":"t2","passed":"0"},\n',
  "a JSON array":
    '[\n {\n "agent":"al","task":"t1","passed":true},\n {"agent":"al","task":"t2","passed":false}]',
};

for (const [form, text] of Object.entries(SAVED_AS)) {
  Deno.test(`a table reads the same: ${form}`, () => {
    assert.deepEqual(rows(text), ["al t1 passed", "al t2 failed"]);
    assert.deepEqual(read(text).warnings, []);
  });
}

Deno.test("totals, notes and a torn last line are left out with a warning", () => {
  const table = read("agent,task,passed\nal,t1,1\nTotal,,1\n,,1\nExported on Monday\n");
  assert.deepEqual([table.tasks.length, table.warnings.length], [1, 3]);
  assert.match(
    read('{"agent":"a","task":"t","passed":true}\n{"agent":"a","task":"u","pass').warnings[0]!,
    /line 2 is cut off/,
  );
});

Deno.test("a missing result is unknown, and a fraction is a pass share", () => {
  assert.deepEqual(rows("agent,task,passed\na,t1,\na,t2,#N/A\na,t3"), [
    "a t1 unknown",
    "a t2 unknown",
    "a t3 unknown",
  ]);
  assert.deepEqual(rows('{"agent":"a","task":1}\n{"agent":"a","task":2,"passed":true}'), [
    "a 1 unknown",
    "a 2 passed",
  ]);
  assert.equal(read("agent,task,passed\na,t,75%").tasks[0]!.passShare, 0.75);
});

for (
  const [text, message] of [
    ["agent,task,passed\na,t,1\n\na,u,maybe", /line 4 has "maybe" under passed/],
    ["agent,task,passed\na,t,2", /line 2 has "2" under passed/],
    ["agent,task,passed\na,t,1\n,u,0", /line 3 has no agent/],
    ["agent,task,passed\na,fix, then test,1", /line 2 has 4 cells under 3 titles/],
    ['agent,task,passed\na,t,1\na,"u,1\na,v,1', /line 3 opens a quote/],
    ["agent,task,passed,Passed\na,t,1,0", /two columns named "passed"/],
    ["agent,task,passed,outcome\na,t,1,failed", /line 2 .* make them agree/],
    ["agent,score\na,1", /no row names the columns/],
    ["agent,task,passed\n", /no rows/],
    [
      '{"agent":"a","task":"t","passed":true}\n{oops\n{"agent":"a","task":"u","passed":true}',
      /line 2 is not valid JSON/,
    ],
  ] as const
) {
  Deno.test(`a table is refused by its cause: ${message.source}`, () => {
    assert.throws(() => read(text), { name: "MusterError", message });
  });
}

Deno.test("dates are read in their usual spellings", () => {
  const days = [
    "2026-03-25",
    "2026/3/25",
    "20260325",
    "25.03.2026",
    "25/03/26",
    "25-Mar-26",
    "March 25th, 2026",
    "Wed, 25 Mar 2026",
    "46106",
    "2026年3月25日",
  ];
  for (const text of days) assert.equal(parseDate(text, "day_first"), Date.UTC(2026, 2, 25), text);
  const times = [
    "2026-03-25T14:30:00.000Z",
    "2026-03-25 16:30+02:00",
    "3/25/2026 2:30 PM",
    "2026-03-25 14:30:00 UTC",
    "1774449000",
    "1774449000000",
  ];
  for (const text of times) assert.equal(parseDate(text, "month_first"), Date.UTC(2026, 2, 25, 14, 30), text);
  for (const text of ["2026-02-30", "soon", "7", "2026-03-25 25:61"]) {
    assert.equal(parseDate(text, "day_first"), null, text);
  }
});

Deno.test("day and month are told apart by the whole column, and never guessed", () => {
  assert.equal(column("date", "03/04/2026", "25/04/2026").tasks[0]!.endedAt, "2026-04-03T00:00:00.000Z");
  assert.equal(column("date", "03/04/2026", "04/25/2026").tasks[0]!.endedAt, "2026-03-04T00:00:00.000Z");
  const unclear = column("date", "03/04/2026", "05/04/2026");
  assert.equal(unclear.tasks[0]!.endedAt, null);
  assert.match(unclear.dateProblem!, /line 2 has "03\/04\/2026".*day first or month first/);
});

Deno.test("difficulty is a fraction, a word, or a scale of the table's own", () => {
  const levels = (...cells: string[]) =>
    column("difficulty", ...cells).tasks.map(({ difficulty }) => difficulty);
  assert.deepEqual(levels("0,25", "Hard", ""), [0.25, 0.8, null]);
  assert.deepEqual(levels("1", "5"), [0.2, 1]);
  assert.match(column("difficulty", "0.5", "tricky").warnings[0]!, /line 3 has "tricky"/);
});

const anyRows = fc.array(
  fc.record({
    agent: fc.constantFrom("al", "béta", "a, b", 'say "hi"', "__proto__"),
    task: fc.stringMatching(/^#[a-z;|,]{1,6}$/),
    passed: fc.boolean(),
  }),
  { minLength: 1, maxLength: 12 },
);

function saved(table: { agent: string; task: string; passed: boolean }[], delimiter: string) {
  if (delimiter === "json") return table.map((row) => JSON.stringify(row)).join("\n");
  const quoted = (cell: string) => /[,;|"]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
  const cells = table.map(({ agent, task, passed }) => [quoted(agent), quoted(task), Number(passed)]);
  return [["agent", "task", "passed"], ...cells].map((row) => row.join(delimiter)).join("\n");
}

const anyDelimiter = fc.constantFrom(",", ";", "\t", "|", "json");

/** The tasks, or none where the text is refused. Any other error is a crash. */
function tasksOrRefusal(text: string) {
  try {
    return read(text).tasks;
  } catch (error) {
    assert.ok(error instanceof MusterError, String(error));
    return [];
  }
}

Deno.test("property: what is saved is read back", async () => {
  await fc.assert(
    fc.property(anyRows, anyDelimiter, (table, delimiter) => {
      const expected = table.map(({ agent, task, passed }) =>
        `${agent} ${task} ${passed ? "passed" : "failed"}`
      );
      assert.deepEqual(rows(saved(table, delimiter)), expected);
    }),
    fuzzing(200),
  );
});

Deno.test("property: a cut or shuffled table never crashes, and gains no pass", async () => {
  await fc.assert(
    fc.property(anyRows, anyDelimiter, fc.nat(), fc.nat(), (table, delimiter, cut, turn) => {
      const lines = saved(table, delimiter).split("\n");
      const text = [...lines.splice(turn % lines.length), ...lines].join("\n");
      const passes = tasksOrRefusal(text.slice(0, cut % (text.length + 1))).filter(({ outcome }) =>
        outcome === "passed"
      );
      assert.ok(passes.length <= table.filter(({ passed }) => passed).length);
    }),
    fuzzing(200),
  );
});

Deno.test("property: retyped cells never crash, and only a word for it makes a pass", async () => {
  await fc.assert(
    fc.property(fc.jsonValue(), fc.jsonValue(), fc.string({ unit: "binary" }), (passed, other, junk) => {
      const row = JSON.stringify({
        agent: "a",
        task: "t",
        passed,
        date: other,
        difficulty: other,
        domain: other,
      });
      const [task] = tasksOrRefusal(`{"agent":"a","task":"s","passed":0}\n${row}`).slice(1);
      if (task?.outcome === "passed") assert.ok(passed && typeof passed !== "object");
      tasksOrRefusal(`agent,task,passed,date\na,t,0,${junk}\n${junk}`);
    }),
    fuzzing(200),
  );
});

Deno.test("long runs of spaces, quotes and brackets are refused or read, and make no pass", () => {
  for (const unit of [" ", '"', "[", "{", ",", "1", "\n"]) {
    const run = unit.repeat(100_000);
    for (const text of [`${run}x`, `agent,task,passed,date\na,t,0,x${run}y`]) {
      assert.ok(tasksOrRefusal(text).every(({ outcome }) => outcome !== "passed"));
    }
  }
});

Deno.test("a table past the limit on lines is refused before it is parsed", () => {
  assert.throws(() => read(`agent,task,passed\n${"a,t,1\n".repeat(1_000_000)}`), /limit of 1,000,000 lines/);
});
