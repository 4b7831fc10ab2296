version: "3"

tasks:
  build:
    desc: Build bin/proviso with the committed archive of built-in plugins
    cmds:
      - go build -o bin/ ./host/cmd/proviso

  bundle:
    desc: Rebuild the archive of built-in plugins and the generated files, after a change to plugins, examples, schemas or sdk
    cmds:
      - go run ./host/cmd/bundle

  test:
    desc: Run every test, with plugins built from source
    cmds:
      - go test ./...

  short:
    desc: Run the tests that need no browser, server, npm or compiler
    cmds:
      - go test -short ./...

  lint:
    desc: Run go vet and golangci-lint, natively and for Windows, macOS and WebAssembly, and tsc
    env:
      # The linter's cache holds absolute paths, so one that another checkout filled gives wrong findings.
      GOLANGCI_LINT_CACHE: "{{.ROOT_DIR}}/bin/lint-cache"
    vars:
      TEST_PLUGINS:
        sh: echo $(dirname ./host/test/testdata/plugins/*/main.go)
      GUESTS: ./sdk/... ./plugins/... ./examples/... {{.TEST_PLUGINS}}
    cmds:
      - go vet ./...
      - go vet -tags clients ./host/test/clients
      # vet compiles every dependency for its types alone, which is much faster without optimization.
      - GOOS=windows go vet -gcflags='all=-N -l -dwarf=false' ./...
      - GOOS=darwin go vet -gcflags='all=-N -l -dwarf=false' ./...
      - golangci-lint run ./...
      - GOOS=wasip1 GOARCH=wasm go vet {{.GUESTS}}
      - GOOS=wasip1 GOARCH=wasm golangci-lint run {{.GUESTS}}
      - task: tsc

  tsc:
    desc: Check the types of the TypeScript examples, and of the kit that building copies into each
    vars:
      PINNED: host/test/authoring/testdata/tsc
      EXAMPLES:
        sh: dirname examples/*/main.ts
    cmds:
      - test -d {{.PINNED}}/node_modules || npm ci --ignore-scripts --no-audit --no-fund --prefix {{.PINNED}}
      - for: {var: EXAMPLES}
        cmd: go run ./host/cmd/proviso plugin build {{.ITEM}} && {{.PINNED}}/node_modules/.bin/tsc --project {{.ITEM}}

  check:
    desc: Everything that CI checks
    cmds:
      - task: test
      - task: lint
      - go run ./host/cmd/bundle -check
      - go run ./host/cmd/proviso claims verify --strict
      - go mod tidy -diff

  bench:
    desc: Time the binary beside its baselines; flags go after --
    deps: [build]
    cmds:
      - go run ./bench {{.CLI_ARGS}}

  stress:
    desc: Run the long forms of the fault tests, every fuzzer, and the race detector
    cmds:
      - STRESS=1 go test ./host/test/stress ./host/internal/release/reshape -v -count=1 -timeout 60m
      - task: fuzz
      - task: race

  fuzz:
    desc: Run every fuzzer for a while
    cmds:
      - .ci/fuzz

  race:
    desc: Run every test under the race detector
    cmds:
      - go test -race -timeout 90m ./...

  clients:
    desc: Run Claude Code, Codex, Gemini CLI, OpenCode and llama.cpp with no network; needs Linux, npm and micromamba
    deps: [build]
    cmds:
      - npm ci --ignore-scripts --no-audit --no-fund --prefix host/test/clients/testdata
      - test -d bin/llama.cpp || micromamba create --quiet -y -p ./bin/llama.cpp -c conda-forge 'llama.cpp=9222=cpu*'
      - go test -tags clients -exec 'unshare --map-root-user --net' -count=1 -timeout 30m -v ./host/test/clients

  dist:
    desc: Build a release in dist/, and prove what can run here; flags go after --
    cmds:
      - go run ./host/cmd/dist {{.CLI_ARGS}}
