# yaml-language-server: $schema=node_modules/nextline/dist/nextline.schema.json
#
# From a change to a pull request. The first stage whose `done` is false is the
# step that an agent is told. `nextline status` shows where you stand.

# How an agent calls nextline, where it is not on the PATH.
# cli: npx nextline

verbs:
  test:
    run: npm test # your own test command
    fix: nextline run test once the failure above is mended

stages:
  - name: tests
    done:
      any:
        - ran: { verb: test, since: [src, test, tests] } # your own folders
        # With nothing changed and nothing to push, there is nothing to test.
        - passes: test -z "$(git status --porcelain src test tests; git rev-list -1 HEAD --not --remotes)"
    why: the tests have not passed since the code last changed
    next: nextline run test

  - name: commit
    done: { passes: 'test -z "$(git status --porcelain -uno)"' }
    why: there are uncommitted changes
    next: git commit -am "<message>"

  - name: push
    done: { passes: 'test -z "$(git remote)" || test -z "$(git rev-list -1 HEAD --not --remotes)"' }
    why: there are commits that no remote has
    next: git push -u origin HEAD, then open a pull request if there is none

# Each further hook is off until its key is here.
# orientation: true # tells a new session how work is done here
# doors: true # refuses force pushes, pushes to the default branch, and the like
# reminder: true # holds an agent back once when it stops with new work open
# prStandard: true # holds a pull request's body to the template
# board: { pullRequests: true } # adds CI, threads and reviews, through gh
# trace: true # writes every tool call to .nextline/traces, for `nextline analyze`

# For `nextline rehearse -- nextline next`.
rehearse:
  programs: [git]
  placeholders: { message: Rehearse the flow }
  resume: nextline next
