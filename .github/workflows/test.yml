name: Test

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.13"]
    env:
      RACE24_CHROMIUM: /usr/bin/google-chrome # The runner has it, and Ubuntu's Chromium is a snap.
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: make test

  laptops:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install --constraint constraints.txt --editable ".[dev]"
      - run: python -m pytest --numprocesses auto -m "not redis and not posix and not browser and not slow"

  app:
    runs-on: ${{ matrix.system }}
    container: ${{ matrix.container }}
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, windows-latest, macos-latest]
        include:
          # Debian 12, because the app needs at least the C library that it was built on.
          - system: ubuntu-24.04
            container: python:3.13-bookworm
    steps:
      - uses: actions/checkout@v5
      - if: matrix.container
        run: apt-get update && apt-get install --yes redis-server
      - if: ${{ !matrix.container }}
        uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install --constraint constraints.txt ".[dev]" --requirement deploy/app/requirements.txt
      - run: python deploy/app/build.py dist
      - name: Play the app
        run: python -m pytest tests/deploy/test_app.py -m "${{ runner.os == 'Linux' && 'slow' || 'slow and not posix' }}"
        env:
          RACE24_APP_DIST: dist
      - uses: actions/upload-artifact@v7
        with:
          name: race24-${{ runner.os }}
          path: dist/race24-*
          if-no-files-found: error
