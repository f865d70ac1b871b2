version: "2"

run:
  build-tags: [e2e, workflow]

linters:
  default: standard
  enable:
    - bidichk
    - copyloopvar
    - durationcheck
    - errorlint
    - gocritic
    - intrange
    - makezero
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    misspell:
      # Tests of suggestions misspell on purpose.
      ignore-rules: [nmae]
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: blank-imports
        - name: context-as-argument
        - name: dot-imports
        - name: error-naming
        - name: error-return
        - name: exported
          arguments: [disableStutteringCheck]
        - name: indent-error-flow
        - name: package-comments
        - name: range
        - name: receiver-naming
        - name: superfluous-else
        - name: unreachable-code
        - name: unused-parameter
        - name: var-declaration
  exclusions:
    # Unchecked errors of Close, Remove and printing.
    presets: [std-error-handling]
    rules:
      # In the fixtures of hack/lint-fixtures, a type's comment is input to gen.
      - path: \.cache/lint/
        linters: [revive]
        text: ^(exported|package-comments)

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/crdwright/crdwright]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
