name: nextline
on: pull_request
permissions:
  contents: read
  pull-requests: write
concurrency:
  group: nextline-${{ github.ref }}
  cancel-in-progress: true
jobs:
  lines:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: npm ci # Whatever your tool needs in order to run.
      - uses: ./node_modules/nextline
