name: Test and package

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # A Linux package needs a glibc as new as its builder's, so that builder is not the latest.
        os: [windows-latest, macos-latest, ubuntu-24.04]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --no-progress --yes
      - name: Lint
        if: runner.os == 'Linux'
        run: python run.py lint
      - name: Test
        run: python run.py test
      - name: Package
        run: python run.py package
      - uses: actions/upload-artifact@v4
        with:
          name: falling-down-studio-${{ runner.os }}
          path: dist/falling-down-studio-*
          if-no-files-found: error
