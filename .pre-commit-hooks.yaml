- id: muster-check
  name: muster check
  description: Finds what is stale, unloaded or at odds in agent files. Needs muster on PATH.
  language: system
  entry: muster check --ci --format terminal
  # Conflicts are between files, so the whole project is checked whichever of them changed.
  pass_filenames: false
  files: '(?i)(\.(md|mdc|txt|toml|ya?ml|jsonc?)$|rules|roomodes)'
