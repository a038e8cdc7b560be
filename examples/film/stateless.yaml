# How not to do it. The same verbs, but each prints a fixed line, whatever has been done already.
# `nextline rehearse --config stateless.yaml -- nextline run dev demo` fails on the loop.
subject: films/{name}

verbs:
  frames:
    run: 'node tools/film.mjs frames {name} && echo "next: nextline run dev {name}"'
  dev:
    run: 'node tools/film.mjs dev {name} && echo "next: nextline run strip {name} and read every strip"'
  strip:
    run: 'node tools/film.mjs strip {name} && echo "next: nextline run compare {name} --ref <frame>, then nextline run dev {name}"'
  compare: { run: "node tools/film.mjs compare {name}" }
  critique: { run: "node tools/film.mjs critique {name}" }
  ship: { run: "node tools/film.mjs ship {name}" }

rehearse:
  placeholders: { frame: refs/dawn.svg }
