name: test
on: [push, pull_request]
permissions:
  contents: read
jobs:
  # The extension host suite, in desktop VS Code.
  desktop:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 26
          cache: npm
      - run: npm ci
      - run: npx mocha --no-config test/host/windows-paths.test.ts
      - run: xvfb-run -a node scripts/test-host.ts --desktop
        if: runner.os == 'Linux'
      - run: node scripts/test-host.ts --desktop
        if: runner.os != 'Linux'
