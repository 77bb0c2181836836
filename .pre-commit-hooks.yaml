- id: sparkcheck
  name: SparkCheck
  description: Lints spark-submit scripts and Spark defaults files.
  entry: sparkcheck check
  language: node
  # pre-commit tags a script by its extension or, if it is executable, by its shebang.
  types: [shell]
  # One process, so that a finding in a file that several scripts share is reported and fixed once.
  require_serial: true

- id: sparkcheck-defaults
  name: SparkCheck (defaults files)
  description: Lints Spark defaults files.
  entry: sparkcheck check
  language: node
  files: '(^|/)[^/]*spark-defaults[^/]*\.conf(\.[^/]*)?$'
  require_serial: true
