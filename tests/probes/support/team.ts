export function agentFile(name: string, domain: string, description: string, extra = "") {
  const text = `---\nname: ${name}\ndescription: ${description}\ndomains: [${domain}]\n${extra}---\n` +
    `Field: ${domain}\nDecline what is outside your scope. If you are unsure, say so.\n`;
  return { [`.claude/agents/${name}.md`]: text };
}

export const DBA = agentFile("dba", "databases", "Tunes slow PostgreSQL queries and indexes.");
export const STYLIST = agentFile("stylist", "frontend", "Builds React components and their CSS.");
export const TEAM = { ...DBA, ...STYLIST };

/** 9 questions an agent, each asked twice. */
export const QUICK = ["--probes-per-kind", "3", "--stochastic-runs", "1"];

/** A key-shaped value, built here so that no file holds one. */
export const KEY = ["not", "a", "real", "key", "0123456789"].join("-");

// deno-lint-ignore no-explicit-any -- a report as parsed JSON
export function liveOf(report: any, id: string) {
  return report.agents.find((agent: { id: string }) => agent.id === id).live;
}
