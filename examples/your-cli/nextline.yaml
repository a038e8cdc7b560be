# One flow for three spellings of the same small CLI: site.sh, site.mjs and site.py.
subject: posts/{name}.md
stages:
  - name: built
    done: { ran: build }
    next: site build {name}
  - name: published
    done: { ran: publish }
    next: site publish {name}
verbs:
  build: { fix: "edit posts/{name}.md to give it a title" }
  publish: { warn: [built] }
