- id: muster-check
  name: muster check
  description: Checks agent definitions for overlap, conflicts and gaps. Needs muster on PATH.
  language: system
  entry: muster check --ci --format terminal
  # Overlap is between files, so the whole project is checked whichever of them changed.
  pass_filenames: false
  files: '(?i)(\.(md|mdc|txt|toml|ya?ml|jsonc?)$|rules|roomodes)'
