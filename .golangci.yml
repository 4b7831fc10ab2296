version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - gocritic
    - intrange
    - misspell
    - nilnesserr
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usetesting
  exclusions:
    presets:
      - std-error-handling
    rules:
      # These are reached only through //go:wasmexport, which the linter does not follow.
      - path: ^sdk/(wire|exports_wasip1|extism_wasip1)\.go$|/testdata/plugins/hyper/
        linters: [unused]
      # The fake host's state is used only natively.
      - path: ^sdk/fake\.go$
        linters: [unused]
      # A table of handlers gives each the same signature.
      - path: /testdata/
        linters: [unparam]
      # Sampling, roots and logging are deprecated from 2026-07-28, and clients of every version still use them.
      - text: "SA1019: .*SEP-2577"
        linters: [staticcheck]

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
