#!/usr/bin/env bash
# The step of the GitHub Action: writes SARIF and the job's summary, then applies the gate.
set -euo pipefail

check() {
  deno run --quiet --allow-read --allow-write --allow-env --no-prompt \
    --config "$GITHUB_ACTION_PATH/deno.json" "$GITHUB_ACTION_PATH/main.ts" \
    check ${INPUT_CONFIG:+--config "$INPUT_CONFIG"} "$@" -- "$INPUT_PATH"
}

check --format sarif --output "$INPUT_SARIF_FILE"
echo "sarif-file=$INPUT_SARIF_FILE" >>"$GITHUB_OUTPUT"
check --format markdown >>"$GITHUB_STEP_SUMMARY"

# The report quotes definitions, and the runner obeys any line of output that looks like one of its commands.
pause="muster-$RANDOM$RANDOM$RANDOM$RANDOM"
echo "::stop-commands::$pause"
status=0
check --ci --format terminal || status=$?
echo "::$pause::"

if [[ $status == 0 ]]; then echo "pass=true"; else echo "pass=false"; fi >>"$GITHUB_OUTPUT"
if [[ $status == 1 && $INPUT_FAIL == false ]]; then status=0; fi
exit "$status"
