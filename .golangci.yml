version: "2"

run:
  tests: true
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - gocheckcompilerdirectives
    - intrange
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - usestdlibvars
    - wastedassign
  settings:
    depguard:
      rules:
        # Imports go one way: the hosts import engine, which imports lang.
        lang:
          files: ["**/lang/**", "!$test"]
          deny:
            - { pkg: ledger/extension, desc: lang knows nothing of Godot }
            - { pkg: ledger/cmd, desc: lang knows nothing of terminals }
        engine:
          files: ["**/engine/**", "!$test"]
          deny:
            - { pkg: ledger/extension, desc: engine knows nothing of Godot }
            - { pkg: ledger/cmd, desc: engine knows nothing of terminals }
        binding:
          files: ["**/extension/internal/gd/**", "!$test"]
          deny:
            - { pkg: ledger/, desc: the binding knows nothing of Ledger }
        extension:
          files: ["**/extension/**", "!**/extension/internal/gd/**"]
          deny:
            - { pkg: unsafe, desc: cgo and unsafe belong in extension/internal/gd }
            - { pkg: github.com/tliron/glsp, desc: the extension calls the analysis directly }
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: context-as-argument
        - name: error-naming
        - name: error-return
        - name: errorf
        - name: indent-error-flow
        - name: package-comments
        - name: range
        - name: receiver-naming
        - name: superfluous-else
        - name: unreachable-code
        - name: var-declaration
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
