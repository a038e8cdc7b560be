import { words } from '../../lib/text/words.ts';

/** Words that end an unquoted command, because no command has them as a bare argument. */
export const CONNECTING =
  words(`and or then to in once so for with without when whenever if unless before after until while
  because since but on at from into onto by as via which that where whether about instead first now again next also too
  afterwards later here there locally the an this these those your our its it them is are was were be has have will would
  should can must may of every each any some sure what how why per through against over under using`);

export const ARTICLES = words('the a an your our its this that these those every each any some no');
export const RUN_WORDS = words('run rerun re-run running execute invoke call try use using type');
/** Words after which a flag is asked for. */
export const FLAG_WORDS =
  words(`use using pass passing add adding try specify specifying provide supply append set setting
  with mean meant exists`);
export const WRITE_WORDS =
  words(`write rewrite fill edit update create add append change modify revise complete finish fix
  correct record document describe draft put save name note list set implement populate`);
export const READ_WORDS = words(
  'read reread re-read open review see inspect look view consult study check examine skim',
);

/** Verbs that open a sentence of advice. Some are programs too, and then need a flag or a path to count as one. */
export const PROSE_VERBS = new Set([
  ...RUN_WORDS,
  ...WRITE_WORDS,
  ...READ_WORDS,
  ...words(`ask tell wait think consider decide choose pick select confirm verify ensure test commit push pull merge deploy
    ship publish release install build start stop restart continue proceed retry repeat remove delete move rename copy find
    sort touch watch visit follow keep get give take send share submit upload download import export configure enable
    disable resolve address investigate compare polish refine improve clean tidy prepare plan design render generate apply
    approve sign log login click press enter paste replace switch return rebase sync refresh reload do done please source
    code cut time split join patch file link print format lint migrate upgrade pass re-render rebuild redeploy`),
]);

/** The programs that are known to exist. */
export interface Programs {
  has(name: string): boolean;
}

/** Programs that are taken for one without having been seen to run. */
export const WELL_KNOWN = words(`git gh npm npx pnpm yarn bun bunx deno node tsx tsc vitest jest eslint prettier python
  python3 pip pip3 pipx uv uvx poetry pytest ruff mypy cargo rustup go make cmake just gradle mvn dotnet bundle rake rails
  gem composer php docker docker-compose kubectl helm terraform aws gcloud az brew apt apt-get sudo bash sh cd ls cat mkdir
  rm cp mv chmod grep rg curl echo nextline`);

export const FILE_EXTENSIONS =
  words(`md mdx txt rst adoc json jsonl jsonc yaml yml toml ini cfg conf env lock xml csv tsv log
  html css scss svg png jpg jpeg gif webp pdf mp4 mov wav mp3 js jsx mjs cjs ts tsx mts vue svelte py ipynb rb go rs java kt
  swift c h cc cpp cs php sh ps1 sql tf proto graphql diff patch`);
