// A toy renderer: each <section> of a film's page is a state, and the film is an animated SVG.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { parseArgs } from 'node:util';

const { positionals, values } = parseArgs({ allowPositionals: true, options: { ref: { type: 'string' } } });
const [verb, name] = positionals;
const page = `films/${name}/page.html`;
const out = `out/${name}`;

function fail(message) {
  console.error(message);
  process.exit(1);
}

function save(file, text) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, `${text}\n`);
  console.log(`wrote ${file}`);
}

function saveAll(folder, pictures) {
  rmSync(folder, { recursive: true, force: true });
  for (const [index, picture] of pictures.entries()) save(`${folder}/${index + 1}.svg`, picture);
}

if (!existsSync(page)) fail(`${page} does not exist`);
const sections = readFileSync(page, 'utf8').matchAll(
  /<section data-seconds="([\d.]+)" data-colour="(#\w{6})">([^<]*)</g,
);
const states = [...sections].map(([, seconds, colour, words]) => ({ seconds: Number(seconds), colour, words }));
if (states.length < 2) fail(`${page} needs two or more of <section data-seconds="2" data-colour="#1d3557">`);

const svg = (body, frames = 1) =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${640 * frames} 360">${body}</svg>`;
const draw = ({ colour, words }) =>
  `<rect width="640" height="360" fill="${colour}"/><text x="320" y="194" font-size="40" text-anchor="middle" fill="#fff">${words}</text>`;

function film() {
  let start = 0;
  const layers = states.map((state) => {
    const fade = `<animate attributeName="opacity" to="1" begin="${start}s" dur="0.5s" fill="freeze"/>`;
    start += state.seconds;
    return `<g opacity="0">${draw(state)}${fade}</g>`;
  });
  return svg(layers.join(''));
}

/** Five moments of the fade from one state to the next, side by side. */
function strip(from, to) {
  const moment = (step) =>
    `<g transform="translate(${640 * step})">${draw(from)}<g opacity="${step / 4}">${draw(to)}</g></g>`;
  return svg([0, 1, 2, 3, 4].map(moment).join(''), 5);
}

const channels = (colour) => colour.match(/\w\w/g).map((hex) => Number.parseInt(hex, 16));
const distance = (a, b) => Math.round(Math.hypot(...channels(a).map((value, index) => value - channels(b)[index])));

const verbs = {
  frames: () =>
    saveAll(
      `${out}/frames`,
      states.map((state) => svg(draw(state))),
    ),
  dev: () => save(`${out}/draft.svg`, film()),
  strip: () =>
    saveAll(
      `${out}/strips`,
      states.slice(1).map((state, index) => strip(states[index], state)),
    ),
  compare() {
    if (values.ref && !existsSync(values.ref)) fail(`${values.ref} does not exist. The references are in refs/`);
    const target = values.ref ? /#\w{6}/.exec(readFileSync(values.ref, 'utf8'))[0] : states[0].colour;
    const rows = states.map(
      ({ colour }, index) =>
        `state ${index + 1} is ${distance(colour, target)} from ${values.ref ?? 'the first state'}`,
    );
    console.log(rows.join('\n'));
    if (values.ref) save(`${out}/compare.txt`, rows.join('\n'));
  },
  critique() {
    const hurried = states.filter(({ words, seconds }) => words.split(' ').length / seconds > 3);
    const notes = hurried.map(({ words, seconds }) => `- [ ] "${words}" cannot be read in ${seconds} s`);
    save(`films/${name}/critique.md`, `# Critique\n\n${notes.join('\n') || 'No notes.'}`);
  },
  ship: () => save(`${out}/final.svg`, film()),
};

if (!Object.hasOwn(verbs, verb)) fail(`unknown verb "${verb}". The verbs are: ${Object.keys(verbs).join(', ')}`);
verbs[verb]();
