// A copy runs its own code, and nothing done in it reaches the project.
import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  existsSync,
  linkSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  symlinkSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, afterEach, describe, expect, test } from 'vitest';
import { Copy } from '../../trials/copy/copy.ts';
import { limitsOfCopy } from '../../trials/copy/limits.ts';
import { Move } from '../../trials/copy/relocate.ts';
import { Scratch } from '../../trials/scratch.ts';
import { Project, REPOSITORY, removeProjects } from '../hooks/project.js';

const scratches = [];
afterEach(() => Promise.all(scratches.splice(0).map((each) => each.close())));
afterAll(removeProjects);

function scratch() {
  scratches.push(new Scratch(undefined));
  return scratches.at(-1);
}

/** Every entry under a folder, with its mode and its bytes. */
function contents(folder) {
  const rows = readdirSync(folder).map((name) => {
    const path = join(folder, name);
    const stats = lstatSync(path);
    if (stats.isSymbolicLink()) return [name, readlinkSync(path)];
    if (stats.isDirectory()) return [name, [stats.mode, contents(path)]];
    return [name, [stats.mode, createHash('sha1').update(readFileSync(path)).digest('hex')]];
  });
  return Object.fromEntries(rows);
}

function sh({ root, env }, command) {
  const { status, stdout, stderr } = spawnSync('sh', ['-ec', command], { cwd: root, env, encoding: 'utf8' });
  if (status !== 0) throw new Error(`${command} exited with ${status}: ${stdout}${stderr}`);
  return stdout.trim();
}

/** Does the work in a copy, as a rehearsal does, and in a copy of a copy, as a trial does. The project must stay as it is. */
async function inCopies(project, work, { root = project.root, commit } = {}) {
  const before = contents(project.root);
  const first = await Copy.of({ root, env: project.env }, scratch(), commit);
  const second = await first.duplicate(scratch());
  const asCopied = contents(first.top);
  await work(second);
  expect(contents(first.top)).toEqual(asCopied);
  await work(first);
  expect(contents(project.root)).toEqual(before);
}

const MILL =
  "#!/usr/bin/env node\nconsole.log('coarse', require('sieve')); require('fs').writeFileSync(__dirname + '/flour', '')\n";

/** A workspace whose package `app` uses its package `mill`, which uses a packed dependency. */
function workspace(files, version) {
  const project = new Project({
    '.gitignore': 'node_modules\n',
    'package/package.json': '{"name":"sieve","version":"1.0.0"}',
    'package/index.js': "module.exports = 'sifted'",
    'packages/mill/package.json':
      '{"name":"mill","version":"1.0.0","bin":"cli.js","dependencies":{"sieve":"file:../../sieve.tgz"}}',
    'packages/mill/cli.js': MILL,
    'packages/app/package.json': JSON.stringify({ name: 'app', dependencies: { mill: version } }),
    ...files,
  });
  const quiet = { offline: 'true', audit: 'false', fund: 'false', update_notifier: 'false' };
  for (const [name, value] of Object.entries(quiet)) project.env[`npm_config_${name}`] = value;
  project.program('pnpm', `exec node '${REPOSITORY}/node_modules/pnpm/bin/pnpm.cjs' "$@"`);
  sh(project, 'tar czf sieve.tgz package; rm -r package');
  return project;
}

describe('a workspace', () => {
  test.each([
    ['npm', { 'package.json': '{"workspaces":["packages/*"]}' }, '*', 'npm ci'],
    [
      'pnpm',
      { 'package.json': '{}', 'pnpm-workspace.yaml': 'packages: [packages/*]' },
      'workspace:*',
      'rm -r ../../node_modules; pnpm install -r',
    ],
  ])(
    "of %s runs the copy's packages, and keeps installs and writes to itself",
    async (manager, files, version, again) => {
      const project = workspace(files, version);
      sh(project, `${manager} install`);
      project.commit();
      const spoil = (word) => `echo ' + " ${word}"' >> "$(cd ../mill; node -p 'require.resolve("sieve")')"`;
      const work = (copy) => {
        expect(sh(copy, `sed -i.old s/coarse/fine/ ../mill/cli.js; ${spoil('once')}; mill`)).toBe('fine sifted once');
        expect(sh(copy, `(${manager === 'npm' ? 'cd ../..; ' : ''}${again}) >&2; ${spoil('again')}; mill`)).toBe(
          'fine sifted again',
        );
        expect(existsSync(join(copy.top, 'packages/mill/flour'))).toBe(true);
      };
      await inCopies(project, work, { root: project.path('packages/app') });
    },
    180_000,
  );

  test('outside git is copied from its top too', async () => {
    const project = new Project({ 'package.json': '{"workspaces":["app"]}', 'app/a': '' }, { git: false });
    await inCopies(project, (copy) => expect(sh(copy, 'ls ..')).toBe('app\npackage.json'), {
      root: project.path('app'),
    });
  });

  test.each([
    ['of dotfiles', (project) => Object.assign(project.env, { HOME: project.root })],
    ['that ignores the project', (project) => project.write({ '.gitignore': 'app' })],
  ])('is not a repository %s', async (_, arrange) => {
    const project = new Project({ 'app/a': '', private: '' });
    arrange(project);
    await inCopies(project, (copy) => expect(sh(copy, 'ls; test ! -e ../private')).toBe('a'), {
      root: project.path('app'),
    });
  });
});

describe('an editable Python install', () => {
  /** The least that pip takes for a build backend, so that nothing has to be downloaded. */
  const BACKEND = String.raw`
import os, zipfile
def build_editable(wheel_directory, config_settings=None, metadata_directory=None):
    name, info = 'kiln-1-py3-none-any.whl', 'kiln-1.dist-info/'
    with zipfile.ZipFile(os.path.join(wheel_directory, name), 'w') as wheel:
        wheel.writestr('kiln.pth', os.path.abspath('src'))
        wheel.writestr(info + 'METADATA', 'Metadata-Version: 2.1\nName: kiln\nVersion: 1\n')
        wheel.writestr(info + 'WHEEL', 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n')
        wheel.writestr(info + 'entry_points.txt', '[console_scripts]\nkiln = kiln:fire\n')
        wheel.writestr(info + 'RECORD', '')
    return name
`;

  function installed(environment) {
    const project = new Project({
      '.gitignore': '.venv\n__pycache__\n',
      'backend.py': BACKEND,
      'pyproject.toml': '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n',
      'src/kiln.py': "def fire():\n    open(__file__ + '.fired', 'w')\n    print('cold')\n",
    });
    const venv = project.path(environment);
    Object.assign(project.env, { PIP_NO_INDEX: '1', PIP_DISABLE_PIP_VERSION_CHECK: '1' });
    sh(project, `/usr/bin/python3 -m venv '${venv}'; '${venv}/bin/pip' install -e .`);
    Object.assign(project.env, { VIRTUAL_ENV: venv, PATH: `${venv}/bin:${project.env.PATH}` });
    project.commit();
    return project;
  }

  test("in the project runs the copy's sources, and pip there changes only the copy", async () => {
    const project = installed('.venv');
    expect(await limitsOfCopy(project)).toEqual([]);
    await inCopies(project, (copy) => {
      const ways = 'kiln; .venv/bin/kiln; . .venv/bin/activate; python -c "import kiln; kiln.fire()"';
      expect(sh(copy, `sed -i.old s/cold/glowing/ src/kiln.py; ${ways}`)).toBe('glowing\nglowing\nglowing');
      expect(sh(copy, 'pip uninstall -qy kiln; ls .venv/bin')).not.toContain('kiln');
    });
  }, 180_000);

  test("outside the project runs the copy's sources too, and is named with the setup that would replace it", async () => {
    const project = installed('../shared-venv');
    expect(await limitsOfCopy(project)).toEqual([expect.stringMatching(/shared-venv.*setup: python3 -m venv/)]);
    await inCopies(project, (copy) => expect(sh(copy, 'sed -i.old s/cold/glowing/ src/kiln.py; kiln')).toBe('glowing'));
  }, 180_000);
});

describe('a submodule', () => {
  function withSubmodule() {
    const [inner, project] = [new Project({ version: 'one' }), new Project({ a: '' })];
    const without = project.commit();
    inner.commit();
    project.git('-c', 'protocol.file.allow=always', 'submodule', 'add', inner.root, 'lib/sub');
    const first = project.commit();
    sh(project, 'cd lib/sub; printf two > version; git commit -qam two');
    project.commit();
    return { project, without, first };
  }

  test("is a repository of the copy's own, and shows as unchanged", async () => {
    await inCopies(withSubmodule().project, (copy) => {
      expect(sh(copy, 'git submodule -q update --init; git status --short; cat lib/sub/version')).toBe('two');
      expect(sh(copy, 'cd lib/sub; echo x > version; git commit -qam x; cd ../..; git status --short')).toBe(
        'M lib/sub',
      );
    });
  });

  test('of a ref is at the commit that the ref has, or is not there', async () => {
    const { project, first, without } = withSubmodule();
    const says = (command, text) => (copy) => expect(sh(copy, `git status --short; ${command}`)).toBe(text);
    await inCopies(project, says('cat lib/sub/version', 'one'), { commit: first });
    await inCopies(project, says('find . -name version', ''), { commit: without });
  });

  test('that a ref needs and the project lacks is refused', async () => {
    const { project, first } = withSubmodule();
    project.git('rm', '-q', 'lib/sub');
    project.commit();
    await expect(Copy.of(project, scratch(), first)).rejects.toThrow(/submodule lib\/sub at \w+, which .* lacks/);
  });
});

describe('a ref', () => {
  test('gets the ignored files and packages of today, and only the files that differ get a new time', async () => {
    const project = new Project({ same: '', version: 'one' });
    const commit = project.commit();
    project.write({ version: 'two', '.gitignore': '.env\n', '.env': 'MODE=dev', added: '' }).commit();
    project.write({ untracked: '', 'node_modules/a': '', 'venv/pyvenv.cfg': '' }).age('same', 600);
    const work = (copy) => {
      expect(sh(copy, 'echo $(ls; cat version; echo; cat .env)')).toBe('node_modules same venv version one MODE=dev');
      expect(sh(copy, 'git status --short; find same version -mmin +500')).toBe('?? node_modules/\n?? venv/\nsame');
    };
    await inCopies(project, work, { commit });
  });
});

describe('a way back to the project leads into the copy', () => {
  test('by a link that is absolute, roundabout or committed, also after git has restored it', async () => {
    const project = new Project({ 'data/file': 'mine' });
    symlinkSync(project.root, join(project.scratch, 'alias'));
    const targets = {
      absolute: project.path('data/file'),
      roundabout: '../my project/data/file',
      aliased: join(project.scratch, 'alias/data/file'),
      dangling: project.path('data/new'),
    };
    for (const [name, target] of Object.entries(targets)) symlinkSync(target, project.path(name));
    linkSync(project.path('data/file'), project.path('hard'));
    const commit = project.commit();
    const writes = [...Object.keys(targets), 'hard'].map((name) => `printf ' ${name}' >> ${name}`).join(';');
    const work = (copy) =>
      expect(sh(copy, `git status --short; git reset -q --hard; ${writes}; cat data/*`)).toBe(
        'mine absolute roundabout aliased dangling',
      );
    await inCopies(project, work);
    await inCopies(project, work, { commit });
  });

  test('by a path in a script or a variable, or a program that is linked onto the PATH', async () => {
    const project = new Project({}, { name: 'müll (1)' });
    project.write({ 'save.sh': `touch '${project.root}/saved'`, tool: '#!/bin/sh\necho old\n' });
    sh(project, 'chmod +x tool; ln -s "$PWD/tool" ../bin/linked');
    project.env.DATA = project.path('data');
    project.commit();
    await inCopies(project, (copy) => {
      expect(sh(copy, 'git status --short; sh save.sh; touch "$DATA"; echo "echo new" >> tool; linked')).toBe(
        'old\nnew',
      );
      expect(readdirSync(copy.root)).toEqual(expect.arrayContaining(['saved', 'data']));
    });
  });

  test.each([
    ['cd /work/mill/src', 'cd /copy/src'],
    ['A=/bin:/work/mill:$\u007bB:-/work/mill} -I/work/mill.', 'A=/bin:/copy:$\u007bB:-/copy} -I/copy.'],
    ['{"url":"file:///work/mill"}', '{"url":"file:///copy"}'],
    ...[
      '/work/mill-2',
      '/work/mill.old',
      '/work/miller',
      '/old/work/mill',
      '$HOME/work/mill',
      'https://a.org/work/mill',
    ].map((text) => [text, text]),
  ])('in the text %s only where it is the whole path', (text, moved) => {
    expect(new Move('/work/mill', '/copy').inText(text)).toBe(moved);
  });

  test('and packages that the project shares through a link become its own', async () => {
    const project = new Project({ '../shared/a/index.js': 'old' });
    symlinkSync('../shared', project.path('node_modules'));
    expect(await limitsOfCopy(project)).toEqual([]);
    await inCopies(project, (copy) => expect(sh(copy, 'cat node_modules/a/*; rm -r node_modules/a')).toBe('old'));
    expect(project.read('node_modules/a/index.js')).toBe('old');
  });

  test('and a link to data elsewhere is named, with a setup that mends it', async () => {
    const project = new Project({ '../elsewhere/file': 'theirs' });
    symlinkSync('../elsewhere', project.path('data'));
    symlinkSync('/bin/sh', project.path('program'));
    const [note, ...others] = await limitsOfCopy(project);
    expect([note, others]).toEqual([expect.stringContaining('data is a link to'), []]);
    await inCopies(project, (copy) => sh(copy, `${note.split('setup: ')[1]}; echo new > data/file`));
    expect(project.read('data/file')).toBe('theirs');
  });
});

describe('a checkpoint', () => {
  const HAVOC = `echo x >> a; printf two > same-size; touch -r a same-size; rm -r gone; chmod +x b; rm link; ln -s b link
    rm turns; mkdir -p turns/deep; rm -r folder; ln -s "$PROJECT/folder" folder; rm c; ln "$PROJECT/a" c
    mkdir locked; touch locked/file; chmod 0 locked; git add a; git commit -qm more`;
  const FILES = {
    a: 'a',
    b: 'b',
    c: 'c',
    'same-size': 'one',
    'gone/file': '',
    turns: '',
    'folder/file': 'f',
    still: '',
  };

  test('undoes every kind of change, any number of times, and touches no other file', async () => {
    const project = new Project(FILES);
    symlinkSync('a', project.path('link'));
    project.commit();
    await inCopies(project, async (copy) => {
      const identity = () => [lstatSync(join(copy.root, 'still'))].map(({ ino, ctimeMs }) => [ino, ctimeMs]);
      const [untouched, atFirst, first] = [identity(), contents(copy.top), await copy.save()];
      sh(copy, 'echo set up >> a; echo new > made');
      const [setUp, second] = [contents(copy.top), await copy.save()];
      const havoc = () => sh({ ...copy, env: { ...copy.env, PROJECT: project.root } }, HAVOC);
      for (let round = 0; round < 2; round++) {
        await copy.undoing(async () => havoc());
        expect(contents(copy.top)).toEqual(setUp);
      }
      await copy.restore(first);
      expect(contents(copy.top)).toEqual(atFirst);
      await copy.restore(second);
      expect([contents(copy.top), identity()]).toEqual([setUp, untouched]);
      expect(readdirSync(join(dirname(copy.top), 'saved')).length).toBeLessThan(25);
    });
  });

  test('brings back a copy that was removed whole', async () => {
    await inCopies(new Project(FILES, { git: false }), async (copy) => {
      const before = contents(copy.top);
      await copy.undoing(async () => rmSync(copy.top, { recursive: true }));
      expect(contents(copy.top)).toEqual(before);
    });
  });

  test('does not pass off a later edit of the project as what was copied', async () => {
    const project = new Project(FILES);
    const copy = await Copy.of(project, scratch());
    const edit = async () => [sh(copy, 'rm a'), project.write({ a: 'edited' })];
    await expect(copy.undoing(edit)).rejects.toThrow('has changed since it was copied');
  });
});

test("a copy lacks the hooks' state, results and pipes, and one that is kept names its new place", async () => {
  const project = new Project({ '.nextline/a': '', 'out/nextline-trial.json': '{}' }, { git: false });
  project.write({ '.env': `DATA=${project.root}/data` });
  execFileSync('mkfifo', [project.path('pipe')]);
  mkdirSync(project.path('empty'));
  const kept = await (await Copy.of(project, scratch())).keep();
  const found = [readdirSync(kept), readFileSync(join(kept, '.env'), 'utf8')];
  rmSync(dirname(kept), { recursive: true });
  expect(found).toEqual([['.env', 'empty'], `DATA=${kept}/data`]);
});
