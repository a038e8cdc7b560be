# yaml-language-server: $schema=node_modules/nextline/dist/nextline.schema.json
#
# From a change to a pushed branch. The first stage whose `done` is false is the
# step that an agent is told. `nextline status` shows where you stand.

# How an agent calls nextline, where it is not on the PATH.
# cli: npx nextline

verbs:
  test:
    run: npm test
    fix: nextline run test once the failure above is mended

stages:
  # A `git` condition brings its own line. Add `next:` to use yours.
  - name: conflicts
    done: { git: resolved }

  - name: tests
    done:
      any:
        - ran: { verb: test, skipIgnored: true }
        - all: [git: committed, git: pushed] # there is no new work
    why: the tests have not passed since the files last changed
    next: nextline run test

  # Delete this stage if your team commits straight to the default branch.
  - name: branch
    done:
      any:
        - git: branched
        - all: [git: committed, git: pushed]
    why: new work belongs on a branch of its own

  - name: commit
    done: { git: committed }

  - name: push
    done: { git: pushed }

# Each further hook is off until its key is here.
# progress: true # says the new line after a tool call that moves the step
# orientation: true # tells a new session how work is done here
# doors: true # refuses force pushes, pushes to the default branch, and the like
# reminder: true # holds an agent back once when it stops with new work open
# prStandard: true # holds a pull request's body to the template
# board: { pullRequests: true } # adds CI, threads and reviews, through gh
# trace: true # writes every tool call to .nextline/traces, for `nextline analyze`

# To have a script follow the lines in a copy of the project, from a made-up change:
#   nextline rehearse -- 'touch new-file && nextline next'
rehearse:
  programs: [git]
  placeholders: { message: Rehearse the flow, branch: rehearsal }
  resume: nextline next
