name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: mamba-org/setup-micromamba@v3
      - run: sudo apt-get update && sudo apt-get install -y xvfb libgl1-mesa-dri
      - run: bash .ci/run

  # Every other job runs the oldest Godot that Ledger supports. This one runs the version that it targets.
  newest-godot:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: sudo apt-get update && sudo apt-get install -y xvfb libgl1-mesa-dri
      - name: Download Godot
        working-directory: ${{ runner.temp }}
        env:
          GH_TOKEN: ${{ github.token }}
          RELEASE: 4.7-stable
        run: |
          program=Godot_v${RELEASE}_linux.x86_64
          gh release download "$RELEASE" --repo godotengine/godot --pattern "$program.zip" --pattern SHA512-SUMS.txt
          sha512sum --check --ignore-missing SHA512-SUMS.txt
          unzip -q "$program.zip"
          echo "GODOT=$PWD/$program" >>"$GITHUB_ENV"
      - run: ci/build
      - run: go test -trimpath -timeout 25m ./extension/... ./cmd/ledger/internal/gdscript

  # The runner has the Android NDK, and names it in ANDROID_NDK_HOME.
  release:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v3
      - run: ci/release
      - uses: actions/upload-artifact@v7
        with:
          name: dist
          path: dist

  # Each system builds and tests from source, and installs the very zip that is published.
  system:
    needs: release
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, windows-2025, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: actions/download-artifact@v8
        with:
          name: dist
          path: dist
      - run: ci/build
      # The test job has already run the other machines, whose emulators need Debian.
      - run: go test -skip OnOtherMachines ./engine/... ./content/... ./internal/num/...
      - run: ci/parity
      - if: runner.os == 'Windows'
        run: echo "GODOT_TEMPLATE=$(cygpath -m "$(ci/godot-template)")" >>"$GITHUB_ENV"
      - run: go test -timeout 30m ./ci/internal/newuser
        env:
          LEDGER_ADDON: ${{ github.workspace }}/dist/ledger-addon.zip

  # In Debian, since its arm64 Godot is the one that runs under qemu.
  emulate:
    needs: release
    runs-on: ubuntu-24.04
    container: golang:1.26-bookworm
    timeout-minutes: 45
    env:
      GOFLAGS: -buildvcs=false
    steps:
      - uses: actions/checkout@v5
      - run: apt-get update && apt-get install -y bzip2
      - uses: mamba-org/setup-micromamba@v3
      - uses: actions/download-artifact@v8
        with:
          name: dist
          path: dist
      - run: ci/emulate

  publish:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [test, newest-godot, system, emulate]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: dist
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" dist/*.zip dist/*.vsix dist/*.js
        env:
          GH_TOKEN: ${{ github.token }}
