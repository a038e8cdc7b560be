name: nextline
on: pull_request
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm ci
      - run: npx --no nextline check transcripts/ --baseline nextline-baseline.json -o report.html
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: nextline-report
          path: report.html
