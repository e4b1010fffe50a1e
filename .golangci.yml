version: "2"

run:
  tests: true
  build-tags: [profile]
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - exhaustive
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
    # A switch that means to handle only some cases says so with a `default`. The same goes for a switch over
    # statements or expressions, which ci/lint checks with go-check-sumtype: here that check sees one package at a time.
    exhaustive:
      default-signifies-exhaustive: true
      ignore-enum-types: '^reflect\.|check\.Kind$|ir\.\w+ID$' # sets of bits and open lists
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
    rules:
      - path-except: ^(engine|lang|internal)/
        linters: [exhaustive]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
