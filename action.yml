name: muster
description: Checks agent definitions for overlap, conflicts and gaps, and fails the job if they do not pass.
branding:
  icon: check-square
  color: green
inputs:
  path:
    description: The file or folder to check.
    default: .
  config:
    description: A settings file. By default, muster.yaml or agent-evals.yaml is looked for.
    default: ""
  sarif-file:
    description: Where to write the findings as SARIF.
    default: muster.sarif
  fail:
    description: Whether a failed gate fails the step. A check that cannot run always does.
    default: "true"
outputs:
  pass:
    description: Whether the gate passed, as true or false.
    value: ${{ steps.check.outputs.pass }}
  sarif-file:
    description: The SARIF file, if one was written.
    value: ${{ steps.check.outputs.sarif-file }}
runs:
  using: composite
  steps:
    - uses: denoland/setup-deno@v2
      with:
        deno-version: 2.9.6
    - id: check
      shell: bash
      # Inputs reach the script as variables, so that none is ever read as shell code.
      env:
        INPUT_PATH: ${{ inputs.path }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
        INPUT_FAIL: ${{ inputs.fail }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh"
