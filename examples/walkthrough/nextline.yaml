stages:
  - { name: checked, done: { ran: check }, next: ./notes check }
  - { name: published, done: { ran: publish }, next: ./notes publish --to site }
verbs: { build: {}, check: {}, publish: {} }

trial:
  agent: { run: node agent.mjs }
  runs: 5
  tasks:
    - name: publish
      prompt: Get the notes online. Start with `./notes build`.
      check: test -f site/page.html
  variants:
    footer: { ref: HEAD }
    flow: {}

rehearse:
  scenarios:
    - name: first-page
      commands: [./notes build, ./notes check]
