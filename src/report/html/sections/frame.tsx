/** The header and the footer, which speak of the whole report and need no script. */
import type { VNode } from "preact";
import type { ReportData } from "../../../app/report/report.ts";
import { groupBy, tally } from "../../../base/collections.ts";
import { repositoryKey, shortName } from "../../../evidence/across/repository.ts";
import { timeOf } from "../../../rank/select.ts";
import { counted } from "../../../text/plain.ts";
import { basisPhrase } from "../../rank/phrases.ts";
import { dayOf, listed } from "../parts.tsx";

const MOST_NAMED = 4;

export function titleOf(data: ReportData): string {
  return ["muster report", placesPhrase(data), datesPhrase(data)].filter(Boolean).join(" · ");
}

export function Header({ data }: { data: ReportData }): VNode {
  return (
    <header>
      <h1>Do the agents pass muster?</h1>
      <p>{[placesPhrase(data), data.basis.domain, datesPhrase(data)].filter(Boolean).join(" · ")}</p>
    </header>
  );
}

/** The busiest first. */
function placesPhrase({ tasks, privacyMode }: ReportData): string {
  const names = tally(tasks.flatMap((task) => repositoryKey(task) ?? []).map(shortName)).map(([name]) =>
    name
  );
  if (names.length === 0) return "";
  if (privacyMode === "hashes_only") return counted(names.length, "repository", "repositories");
  const more = names.length > MOST_NAMED ? [`${names.length - MOST_NAMED} more`] : [];
  return listed([...names.slice(0, MOST_NAMED), ...more]).join("");
}

function datesPhrase({ tasks }: ReportData): string {
  const main = tasks.filter(({ parentTask }) => parentTask === null);
  const times = (main.length > 0 ? main : tasks).flatMap((task) => timeOf(task) ?? []).sort((a, b) => a - b);
  if (times.length === 0) return "";
  const [first, last] = [dayOf(times[0]!), dayOf(times.at(-1)!)];
  return first === last ? first : `${first} to ${last}`;
}

export function Footer(
  { data, stories, version }: { data: ReportData; stories: number; version: string },
): VNode {
  const { basis, tasks, skipped, privacyMode } = data;
  const reasons = [...groupBy(skipped.filter((file) => file !== null), ({ reason }) => reason)];
  return (
    <footer class="note">
      <p>
        {basisPhrase(basis, false)} Times are UTC. Made by muster {version} in privacy mode {privacyMode}.
      </p>
      {basis.unconfirmedClaims > 0 && (
        <p>
          Not counted: {counted(basis.unconfirmedClaims, "self-reported outcome")} that no evidence bears out.
        </p>
      )}
      {stories < tasks.length && (
        <p>
          To keep the page small, it has no timeline for{" "}
          {counted(tasks.length - stories, "task")}. Flagged and newer tasks came first, and every figure
          counts them all.
        </p>
      )}
      {skipped.length > 0 && (
        <details>
          <summary>{counted(skipped.length, "file")} skipped</summary>
          {reasons.length === 0 && (
            <p>This privacy mode leaves out which, and why. The command printed both.</p>
          )}
          {reasons.map(([reason, files]) => (
            <div key={reason}>
              <p>
                <strong>{reason}</strong>
              </p>
              <ul>
                {files.map(({ path }) => (
                  <li key={path}>
                    <code>{path}</code>
                  </li>
                ))}
              </ul>
            </div>
          ))}
        </details>
      )}
    </footer>
  );
}
