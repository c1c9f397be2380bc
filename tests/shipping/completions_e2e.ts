import assert from "node:assert/strict";
import { sandbox } from "../support/sandbox.ts";
import { outputOf, which } from "./support.ts";

/** For each shell, a script that loads the file `completions` and prints what it offers for the line in `LINE`. */
const DRIVERS = {
  bash: `source completions
    read -ra COMP_WORDS <<<"$LINE"
    if [[ $LINE == *" " ]]; then COMP_WORDS+=(""); fi
    COMP_CWORD=$((\${#COMP_WORDS[@]} - 1))
    _muster
    printf '%s\\n' "\${COMPREPLY[@]}"`,
  fish: 'source completions; complete -C "$LINE" | cut -f1',
  // zsh completes only at a prompt, so one is run on a pseudo-terminal, and each offer is logged.
  zsh: `zmodload zsh/zpty
    cat >setup <<'SETUP'
autoload -U compinit; compinit -u -D; source ./completions
compadd() {
  if [[ " $* " != *" -"[OAD]" "* ]]; then local -a hits; builtin compadd -O hits "$@"; print -l -- $hits >>offers; fi
  builtin compadd "$@"
}
comppostfuncs=(finish); finish() { exit }
SETUP
    : >offers
    zpty shell zsh -f -i
    zpty -w shell 'source ./setup'
    zpty -w -n shell "$LINE"$'\\t'
    zpty -r shell >/dev/null
    cat offers`,
};

const CASES: [string, string[]][] = [
  ["muster che", ["check"]],
  ["muster check --no-d", ["--no-dedup"]],
  ["muster --debug check . --format sa", ["sarif"]],
  ["muster task ", ["log", "review"]],
  ["muster task log --goal check --outcome pas", ["passed"]],
  ["muster completions ", ["bash", "fish", "zsh"]],
];

for (const [shell, driver] of Object.entries(DRIVERS)) {
  Deno.test({
    name: `${shell} completes commands, flags and their values`,
    ignore: which(shell) === null,
    async fn() {
      using box = sandbox();
      box.write("completions", (await box.muster(["completions", shell])).out);
      for (const [LINE, expected] of CASES) {
        const out = await outputOf(box, [which(shell)!, "-c", driver], { env: { LINE, TERM: "dumb" } });
        assert.deepEqual([LINE, [...new Set(out.split("\n").filter(Boolean))].sort()], [LINE, expected]);
      }
    },
  });
}
