/// <reference lib="dom" />
/** The page's script: all that touches the browser. `deno task page` builds it into client.built.json. */
import { render, type VNode } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { ReportData } from "../../app/report/report.ts";
import type { Story } from "../../app/report/stories.ts";
import { Explorer } from "./figures.ts";
import { Board } from "./sections/board.tsx";
import { Causes } from "./sections/causes.tsx";
import { Domains } from "./sections/domains.tsx";
import { ActiveFilters, Filters, type Go } from "./sections/filters.tsx";
import { Mistakes, Rules } from "./sections/lessons.tsx";
import { OverTime } from "./sections/over_time.tsx";
import { Summary } from "./sections/summary.tsx";
import { TaskList } from "./sections/task_list.tsx";
import { TaskPage } from "./sections/task_page.tsx";
import { addressOf, type PageView, viewAt } from "./view.ts";

async function unpacked<T>(element: Element): Promise<T> {
  const text = atob(element.textContent!);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

async function storyAt(index: number): Promise<Story | null> {
  const block = document.querySelector(`script[data-tasks~="${index}"]`);
  return block && (await unpacked<Story[]>(block)).find((story) => story.index === index)!;
}

function App({ explorer }: { explorer: Explorer }): VNode {
  const [view, setView] = useState(viewAt(location.hash));
  const lastTask = useRef<string | undefined>(undefined);
  useLayoutEffect(() => addEventListener("hashchange", () => setView(viewAt(location.hash))), []);
  useLayoutEffect(() => {
    // Coming back from a task, the keyboard goes on from its link.
    const [left, target] = [lastTask.current, document.getElementById(`${view.at}-title`)];
    lastTask.current = view.task;
    if (view.task !== undefined) return;
    const link = left && document.querySelector<HTMLElement>(`#tasks [data-task="${CSS.escape(left)}"]`);
    if (link) return link.focus();
    target?.scrollIntoView();
    target?.focus({ preventScroll: true });
  }, [view]);
  const go: Go = (address, replaces) => {
    history[replaces ? "replaceState" : "pushState"](null, "", address);
    setView(viewAt(address));
  };
  return view.task === undefined
    ? <Overview explorer={explorer} view={view} go={go} />
    : <OpenTask key={view.task} explorer={explorer} view={view} />;
}

function Overview({ explorer, view, go }: { explorer: Explorer; view: PageView; go: Go }): VNode {
  const figures = useMemo(() => explorer.figuresOf(view), [view]);
  const answers = useMemo(() => (
    <>
      <Summary figures={figures} />
      <TaskList figures={figures}>
        <Filters explorer={explorer} view={view} go={go} />
      </TaskList>
    </>
  ), [figures]);
  // The sections below the list follow a frame later, so that typing does not wait for them.
  const [later, setLater] = useState(figures);
  useEffect(() => setLater(figures), [figures]);
  const below = useMemo(() => (
    <>
      <OverTime figures={later} />
      <Board figures={later} />
      <Causes figures={later} />
      <Mistakes figures={later} />
      <Rules figures={later} />
      <Domains figures={later} />
    </>
  ), [later]);
  // Each section knows whether it has something to say, so the links are read from the page.
  const [sections, setSections] = useState<[string, string][]>([]);
  useLayoutEffect(() => {
    const titles = [...document.querySelectorAll("section[id] > h2")];
    setSections(titles.map((title) => [title.parentElement!.id, title.textContent!]));
  }, [later]);
  return (
    <>
      <nav aria-label="Sections and filters">
        <p>{sections.map(([id, title]) => <a key={id} href={addressOf(view, { at: id })}>{title}</a>)}</p>
        <ActiveFilters view={view} />
      </nav>
      {answers}
      <div id="below" aria-busy={later !== figures}>{below}</div>
    </>
  );
}

function OpenTask({ explorer, view }: { explorer: Explorer; view: PageView }): VNode | null {
  const task = explorer.byId.get(view.task!);
  const [story, setStory] = useState<Story | null | undefined>(undefined);
  useLayoutEffect(
    () => void (task && storyAt(explorer.data.tasks.indexOf(task)).then(setStory, () => setStory(null))),
    [],
  );
  useEffect(() => {
    scrollTo(0, 0);
    document.getElementById("task-title")?.focus({ preventScroll: true });
  }, [story]);
  if (task === undefined) {
    return (
      <section>
        <p>
          This page has no task {view.task}. <a href={addressOf(view)}>See all tasks</a>.
        </p>
      </section>
    );
  }
  const copy = async (text: string): Promise<void> => await navigator.clipboard.writeText(text);
  return story === undefined
    ? null
    : <TaskPage explorer={explorer} view={view} task={task} story={story} copy={copy} />;
}

async function start(): Promise<void> {
  const notice = document.getElementById("no-client")!;
  notice.textContent = "Loading the tasks…";
  try {
    const explorer = new Explorer(await unpacked<ReportData>(document.getElementById("data")!));
    const root = document.getElementById("app")!;
    root.replaceChildren();
    render(<App explorer={explorer} />, root);
    requestAnimationFrame(() => setTimeout(() => explorer.prepareSearch()));
  } catch (error) {
    notice.textContent =
      `The tasks could not be shown, perhaps because the file is damaged or the browser old: ${error}`;
    document.getElementById("app")!.append(notice);
  }
  // A link to the address that the page is already at fires no event, but should still go to its section.
  addEventListener("click", ({ target }) => {
    const address = target instanceof Element && target.closest("a")?.getAttribute("href");
    if (address === location.hash) dispatchEvent(new Event("hashchange"));
  });
}

start();
