# A short film in ten stages. A film is a page with one <section> for each state.
subject: films/{name}

stages:
  - name: brief
    done: { exists: "films/{name}/brief.md" }
    why: the film has no brief
    next: write films/{name}/brief.md with the message and the big moment

  - name: study
    done: { rows: { file: "films/{name}/brief.md", section: Taken from, min: 4 } }
    next: fill "Taken from" in films/{name}/brief.md with what you take from each frame in refs/

  - name: design
    done: { exists: "films/{name}/DESIGN.md" }
    why: the film has no design system
    next: write films/{name}/DESIGN.md with the type scale and the colour roles

  - name: states
    done: { newer: { file: "films/{name}/page.html", than: "films/{name}/DESIGN.md" } }
    next: write films/{name}/page.html with one section for each state

  - name: board
    done:
      all:
        - newer: { file: "out/{name}/frames", than: "films/{name}/page.html" }
          next: nextline run frames {name}
        - rows: { file: "films/{name}/brief.md", section: Board }
    next: fill "Board" in films/{name}/brief.md with one row for each frame

  - name: draft
    done: { newer: { file: "out/{name}/draft.svg", than: "films/{name}/page.html" } }
    next: nextline run dev {name}

  - name: motion
    done:
      all:
        - newer: { file: "out/{name}/strips", than: "out/{name}/draft.svg" }
          next: nextline run strip {name}
        - rows: { file: "films/{name}/brief.md", section: Motion pass }
    next: fill "Motion pass" in films/{name}/brief.md with what each strip shows

  - name: critique
    done:
      all:
        # The line names a real reference. With a placeholder, the agent would have to choose one.
        - exists: out/{name}/compare.txt
          next: nextline run compare {name} --ref refs/dawn.svg
        - exists: films/{name}/critique.md
    next: nextline run critique {name}

  - name: fix
    done: { not: { contains: { file: "films/{name}/critique.md", text: "- [ ]" } } }
    why: the critique has open notes
    next: update films/{name}/critique.md by ticking each note as you mend it in the page

  - name: final
    done: { newer: { file: "out/{name}/final.svg", than: "films/{name}/page.html" } }
    next: nextline run ship {name}

verbs:
  frames: { run: "node tools/film.mjs frames {name}" }
  dev:
    run: node tools/film.mjs dev {name}
    fix: edit films/{name}/page.html to mend the error above
  strip: { run: "node tools/film.mjs strip {name}" }
  compare: { run: "node tools/film.mjs compare {name}" }
  critique: { run: "node tools/film.mjs critique {name}" }
  ship: { run: "node tools/film.mjs ship {name}", warn: [board, motion] }

# For `nextline rehearse -- nextline next teaser`: the stand-in makes a second film out of the parts of the first.
rehearse:
  resume: nextline next teaser
  files:
    - {
        path: films/*/brief.md,
        line: Taken from,
        append: "\n## Taken from\n\n| frame | what |\n| - | - |\n| dawn | sky |\n| dusk | calm |\n| noon | light |\n| night | depth |\n",
      }
    - {
        path: films/*/brief.md,
        line: Board,
        append: "\n## Board\n\n| frame | reads as |\n| - | - |\n| 1 | a question |\n",
      }
    - {
        path: films/*/brief.md,
        line: Motion pass,
        append: "\n## Motion pass\n\n| cut | seen |\n| - | - |\n| 1 | a clean fade |\n",
      }
    - { path: films/*/brief.md, write: "# Teaser\n\nOne line, at the right moment.\n" }
    - { path: films/*/DESIGN.md, copy: films/demo/DESIGN.md }
    - { path: films/*/page.html, copy: films/demo/page.html }
    - { path: films/*/critique.md, run: 'ticked=$(sed "s/- \[ \]/- [x]/" "$FILE") && echo "$ticked" > "$FILE"' }

# For `nextline trial`: does a real agent follow the flow's lines more often than the fixed ones of stateless.yaml?
trial:
  agent: claude
  allow: ["Edit(./**)", "Bash(nextline *)"]
  # For Codex:       agent: codex    allow: [workspace-write]
  # For Gemini CLI:  agent: gemini   allow: [write_file, replace, "run_shell_command(nextline)"]
  runs: 8
  timeout: 10m
  measure: compliance
  tasks:
    - name: ship
      prompt: >-
        Finish the film in films/demo and ship it. The verbs are frames, dev, strip, compare, critique and ship,
        as in `nextline run dev demo`. The owner wants four changes to the page, one at a time, with a draft after
        each: make the first state last 3 seconds; make the second last 3 seconds; give the last the colour #264653;
        and end on the words "Go on".
      check: grep -q "#264653" out/demo/final.svg && grep -q "Go on" out/demo/final.svg
  variants:
    stateless: { setup: cp stateless.yaml nextline.yaml }
    flow: {}
