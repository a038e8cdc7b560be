// What the tools of several ecosystems print, written from memory of their wording.
import { describe, expect, test } from 'vitest';
import { analyzeOne } from '../../support/files.js';
import { fails, run, session, tool } from '../../support/session.js';

/** A name that opens with `mcp__` is a tool, and a `!` marks a command that fails. */
function call(command, output) {
  if (command.startsWith('mcp__')) return tool(command, {}, output);
  if (command.startsWith('/')) return tool('Skill', { skill: command.slice(1) }, output);
  return command.startsWith('!') ? fails(command.slice(1), 1, output) : run(command, output);
}
const judge = (command, output, ...then) =>
  analyzeOne(session([call(command, output), ...then.map((each) => call(each))]), { hints: true });
const verdictsOf = async (...story) => (await judge(...story)).showings.map(({ verdict }) => verdict);

describe('guidance', () => {
  test.each([
    // Python
    [
      'python manage.py runserver',
      "You have 2 unapplied migration(s).\nRun 'python manage.py migrate' to apply them.",
      'python manage.py migrate',
    ],
    [
      '!uv sync --locked',
      'error: The lockfile at `uv.lock` needs to be updated, but `--locked` was provided. To update the lockfile, run `uv lock`.',
      'uv lock',
    ],
    [
      '!poetry install',
      'pyproject.toml changed significantly since poetry.lock was last generated. Run `poetry lock` to fix the lock file.',
      'poetry lock',
    ],
    ['!ruff check .', 'Found 2 errors.\n[*] 2 fixable with the `--fix` option.', 'ruff check . --fix'],
    [
      '!pytest',
      'Looks like Playwright was just installed or updated.\nPlease run the following command to download new browsers:\n\n    playwright install\n',
      'playwright install',
    ],
    [
      '!pytest',
      '╔══════════════════╗\n║ Please run the following command to download new browsers: ║\n║   ║\n║     playwright install   ║\n║   ║\n║ <3 Playwright Team ║\n╚════╝',
      'playwright install',
    ],
    ['!kiln export', 'ImportError: pandas is needed. Install it with `pip install pandas`.', 'pip install pandas'],
    ['!kiln export', 'pandas is missing. Install with: pip install pandas', 'pip install pandas'],
    ['!kiln fier', "usage: kiln [-h] {fire,cool}\nError: No such command 'fier'. Did you mean 'fire'?", 'kiln fire'],
    ['!kiln fire --forse', 'Error: No such option: --forse Did you mean --force?', 'kiln fire --force'],
    // Rust
    [
      '!cargo biuld',
      'error: no such command: `biuld`\n\nhelp: a command with a similar name exists: `build`',
      'cargo build',
    ],
    [
      '!kiln fier',
      "error: unrecognized subcommand 'fier'\n\n  tip: a similar subcommand exists: 'fire'\n\nUsage: kiln <COMMAND>",
      'kiln fire',
    ],
    [
      '!kiln fire --forse',
      "error: unexpected argument '--forse' found\n\n  tip: a similar argument exists: '--force'",
      'kiln fire --force',
    ],
    ['!cargo test', 'error: test failed, to rerun pass `--lib`', 'cargo test --lib'],
    [
      '!cargo insta test',
      'info: 1 snapshot to review\nuse `cargo insta review` to review snapshots',
      'cargo insta review',
    ],
    [
      '!cargo fmt',
      "error: 'cargo-fmt' is not installed.\nTo install, run `rustup component add rustfmt`",
      'rustup component add rustfmt',
    ],
    // Go
    [
      '!go build ./...',
      'main.go:4:2: no required module provides package example.org/x; to add it:\n\tgo get example.org/x',
      'go get example.org/x',
    ],
    ['!go vet ./...', 'go: updates to go.mod needed; to update it:\n\tgo mod tidy', 'go mod tidy'],
    ['!kiln fier', 'Error: unknown command "fier" for "kiln"\n\nDid you mean this?\n\tfire\n', 'kiln fire'],
    // Ruby, Elixir, PHP, Java, .NET
    [
      '!bundle exec rspec',
      'Could not find rake-13.0 in locally installed gems\nRun `bundle install` to install missing gems.',
      'bundle install',
    ],
    [
      '!bin/rails test',
      'Migrations are pending. To resolve this issue, run:\n\n        bin/rails db:migrate RAILS_ENV=test\n',
      'bin/rails db:migrate RAILS_ENV=test',
    ],
    [
      '!mix test',
      '** (Mix) Dependencies are missing\n  the dependency is not available, run "mix deps.get"',
      'mix deps.get',
    ],
    ['!mvn verify', '[ERROR] Re-run Maven using the -X switch to enable full debug logging.', 'mvn verify -X'],
    [
      '!./gradlew build',
      "> Run './gradlew :app:spotlessApply' to fix these violations.",
      './gradlew :app:spotlessApply',
    ],
    [
      '!dotnet ef database update',
      'Run "dotnet tool restore" to make the "dotnet-ef" command available.',
      'dotnet tool restore',
    ],
    // Containers and clouds
    [
      'docker compose up -d',
      'WARN[0000] Found orphan containers. You can run this command with the --remove-orphans flag to clean it up.',
      'docker compose up -d --remove-orphans',
    ],
    [
      '!terraform plan',
      '│ Error: Module not installed\n│\n│ This module is not yet installed. Run "terraform init" to install all\n│ modules required by this configuration.',
      'terraform init',
    ],
    [
      '!gcloud run deploy',
      'ERROR: You do not currently have an active account selected.\nPlease run:\n\n  $ gcloud auth login\n\nto obtain new credentials.',
      'gcloud auth login',
    ],
    [
      '!aws s3 ls',
      'Unable to locate credentials. You can configure credentials by running "aws configure".',
      'aws configure',
    ],
    ['!az group list', "ERROR: Please run 'az login' to setup account.", 'az login'],
    [
      '!helm install a .',
      'Error: found in Chart.yaml, but missing in charts/. You may need to run `helm dependency build` to fetch them',
      'helm dependency build',
    ],
    ['!supabase db push', 'Cannot find project ref. Have you run supabase link?', 'supabase link'],
    ['!firebase deploy', 'Error: Failed to authenticate, have you run `firebase login`?', 'firebase login'],
    ['!kiln ship', 'Not signed in. Did you forget to run `kiln login`?', 'kiln login'],
    // JavaScript
    [
      '!jest',
      ' › 1 snapshot failed from 1 test suite. Inspect your code changes or re-run jest with `-u` to update them.',
      'jest -u',
    ],
    [
      'playwright test',
      'To open last HTML report run:\n\n  npx playwright show-report\n',
      'npx playwright show-report',
    ],
    ['!prisma migrate status', 'To apply migrations in development run prisma migrate dev.', 'prisma migrate dev'],
    ['create-kiln shop', 'Done. Now run:\n\n  cd shop\n  npm install\n  npm run dev\n', 'cd shop && npm install'],
    ['kiln new shop', 'Created.\n\nTo get started:\n  kiln fire shop\n', 'kiln fire shop'],
    ['kiln new shop', 'Created. Get started with `kiln fire shop`.', 'kiln fire shop'],
    ['npm ls --production', 'npm warn config production Use `--omit=dev` instead.', 'npm ls --omit=dev'],
    // Tools made for agents
    ['!kiln new a', 'It exists. Use another name with --name <name>', 'kiln new a --name b'],
    ['!kiln fire', 'No pots. Run `init` first.', 'kiln init'],
    ['kiln status', 'No glaze. You can install it via: kiln add glaze', 'kiln add glaze'],
    ['kiln status', 'Not fired.\nRun kiln fire first.', 'kiln fire'],
    ['kiln status', 'Nothing here. Use kiln init to start.', 'kiln init'],
    ['kiln status', 'Nothing here\nRun: kiln init', 'kiln init'],
    ['kiln status', 'Nothing here\n→ Run `kiln init`', 'kiln init'],
    ['kiln status', '⚠ 3 pots are stale — run kiln sync', 'kiln sync'],
    ['kiln status', 'Pots are stale, so run `kiln sync` before you fire.', 'kiln sync'],
    ['kiln status', 'Stale. Fix with: kiln sync --all', 'kiln sync --all'],
    ['kiln status', 'Stale.\nTo fix: kiln sync --all', 'kiln sync --all'],
    ['kiln status', 'Stale.\nFix: kiln sync', 'kiln sync'],
    ['kiln status', 'Stale.\nNext, run `kiln sync`.', 'kiln sync'],
    ['kiln status', 'Stale.\nNext → kiln sync', 'kiln sync'],
    ['kiln status', 'Stale.\nNext action: kiln sync', 'kiln sync'],
    ['kiln status', 'Stale.\nRecommended next step: kiln sync --all', 'kiln sync --all'],
    ['kiln status', 'Saved. Next: kiln sync --all', 'kiln sync --all'],
    ['kiln status', 'Stale.\n\n## Next Steps\n\n- `kiln sync`', 'kiln sync'],
    ['kiln status', 'Stale.\n\n=== NEXT STEPS ===\n1. kiln sync', 'kiln sync'],
    ['kiln status', 'Stale.\n\n┌─ What next? ─┐\n│ kiln sync    │\n└──────────────┘', 'kiln sync'],
    ['kiln status', 'Stale.\nYou can now run `kiln sync`.', 'kiln sync'],
    ['kiln status', "Stale.\nYou'll need to run `kiln sync`.", 'kiln sync'],
    ['kiln status', 'Stale.\nConsider running `kiln sync`.', 'kiln sync'],
    ['kiln old', '`kiln old` is deprecated; use `kiln sync` instead', 'kiln sync'],
    ['kiln old', 'Command "old" is deprecated, use kiln sync instead.', 'kiln sync'],
    ['kiln list --team a', 'Warning: --team is deprecated. Use --scope instead.', 'kiln list --scope a'],
    ['!kiln wipe', 'Refusing to wipe. Re-run with --yes to confirm.', 'kiln wipe --yes'],
    ['kiln list', 'Showing 20 of 90 (pass --all for the rest)', 'kiln list --all'],
    ['kiln plan --json', '{"ok":true,"next_command":"kiln fire a"}', 'kiln fire a'],
    ['kiln plan --json', '{"ok":false,"error":{"code":"STALE","hint":"Run kiln sync"}}', 'kiln sync'],
    [
      'kiln plan --json',
      '{\n  "nextActions": [\n    { "description": "Fire it", "command": "kiln fire a" }\n  ]\n}',
      'kiln fire a',
    ],
    ['kiln plan --json', '{"ok":false,"remediation":"kiln sync --all"}', 'kiln sync --all'],
    ['kiln plan --json', '{"ok":false,"error":"Not signed in. Run `kiln login` first."}', 'kiln login'],
    ['kiln plan', 'Planned. Run /kiln:fire to go on.', '/kiln:fire'],
    ['kiln plan', 'Planned. Use the kiln-fire skill to go on.', '/kiln-fire'],
    ['kiln status', '✗ Not signed in\n  Sign in by running: kiln login', 'kiln login'],
    ['kiln status', 'Stale.\n\nRun:\n  kiln sync', 'kiln sync'],
    ['kiln status', 'Stale.\nRun kiln sync', 'kiln sync'],
    ['kiln status', "Stale (try 'kiln sync')", 'kiln sync'],
    ['kiln status', 'Stale (hint: run kiln sync)', 'kiln sync'],
    ['kiln status', 'Stale; try: kiln sync', 'kiln sync'],
    ['kiln status', 'WARN stale index, run "kiln sync" to mend it', 'kiln sync'],
    ['kiln status', '2026/01/05 10:00:00 WARN Stale. Run `kiln sync`.', 'kiln sync'],
    ['kiln status', 'level=warning msg="Stale. Run `kiln sync` to mend it."', 'kiln sync'],
    ['kiln status', '\x1b[33m!\x1b[0m Run \x1b[36mkiln sync\x1b[0m to mend it', 'kiln sync'],
    ['kiln status', 'Stale.\n💡 Tip: Use `kiln sync` to mend it', 'kiln sync'],
    ['kiln status', 'Stale.\nHINT  Run `kiln sync`', 'kiln sync'],
    ['kiln status', 'Stale.\n**Run `kiln sync`** to mend it.', 'kiln sync'],
    ['kiln status', 'Stale. Run **kiln sync** to mend it.', 'kiln sync'],
    ['kiln status', 'Stale. Execute `kiln sync` to mend it.', 'kiln sync'],
    ['kiln status', 'Stale. Type `kiln sync` to mend it.', 'kiln sync'],
    ['kiln status', 'Stale. It is recommended to run `kiln sync`.', 'kiln sync'],
    ['kiln status', 'Stale. We recommend running `kiln sync`.', 'kiln sync'],
    ['kiln status', 'Stale. You might want to run `kiln sync`.', 'kiln sync'],
    ['kiln status', "Stale. Don't forget to run `kiln sync`.", 'kiln sync'],
    ['kiln status', 'Stale. Mend it by running `kiln sync`.', 'kiln sync'],
    ['kiln status', 'Stale. This can be fixed by running `kiln sync`.', 'kiln sync'],
    ['kiln status', 'Stale. Run `mill grind` to mend it.', 'mill grind'],
    ['kiln status', 'Stale.\n\nSuggested commands:\n  kiln sync\n  kiln fire', 'kiln fire'],
    ['kiln status', 'Stale.\n\nSuggestions:\n  • Run kiln sync to mend it', 'kiln sync'],
    ['kiln status', 'Stale.\n\nHints:\n  - kiln sync --all', 'kiln sync --all'],
    [
      'kiln status',
      '◇  Next steps ──────╮\n│                   │\n│  kiln sync        │\n│                   │\n├───────────────────╯',
      'kiln sync',
    ],
    ['kiln status', '+---- Next Steps ----+\n| 1. kiln sync       |\n+--------------------+', 'kiln sync'],
    ['kiln status', '📋 Next Steps\n─────────────\n  1. Run kiln sync', 'kiln sync'],
    ['kiln status', 'Next steps to finish the pot:\n  1. kiln sync', 'kiln sync'],
    ['kiln list', 'Output cut. Set --limit to see more.', 'kiln list --limit 90'],
    ['!kiln wipe', 'Not wiped. Run again with --force.', 'kiln wipe --force'],
    ['!kiln wipe', 'Not wiped: supply --force to go on.', 'kiln wipe --force'],
    ['!kiln fier', "kiln: 'fier' is not a kiln command. See 'kiln --help'.", 'kiln --help'],
    ['!kiln fier', "error: unknown command 'fier'\n(Did you mean fire?)", 'kiln fire'],
    [
      '!kiln fier',
      'Unknown command: "fier"\n\nDid you mean one of these?\n  kiln fire # fire a pot\n  kiln find',
      'kiln fire',
    ],
    ['kiln plan --json', '{"data":{"next_steps":["Run kiln fire a","Run kiln cool a"]}}', 'kiln cool a'],
    ['kiln plan --json', '{"hint":"use --all to see the rest"}', 'kiln plan --all'],
    ['kiln plan', 'status: stale\nhint: kiln sync\ncount: 3', 'kiln sync'],
    // MCP servers
    [
      'mcp__shed__list_issues',
      'Found 2.\n\n## Next Steps\n\n- Use `get_issue_details(issueId=7)` for more',
      'mcp__shed__get_issue_details',
    ],
    [
      'mcp__shed__open',
      'Error: no project is active. You must call activate_project first.',
      'mcp__shed__activate_project',
    ],
    ['mcp__shed__open', 'No page is open. Call browser_navigate first.', 'mcp__shed__browser_navigate'],
    ['mcp__shed__open', 'Not installed. Use the "browser_install" tool to install it.', 'mcp__shed__browser_install'],
    ['mcp__shed__open', 'Unknown library. Call `resolve-library-id` first.', 'mcp__shed__resolve-library-id'],
    ['mcp__shed__start', '{"id":7,"next_step":"Call get_job with id 7"}', 'mcp__shed__get_job'],
    ['mcp__shed__start', 'Queued. Poll with `get_job`.', 'mcp__shed__get_job'],
  ])('%s: %j is followed by %s, and not by other work', async (command, output, then) => {
    expect(await verdictsOf(command, output, then)).toEqual(['followed']);
    expect(await verdictsOf(command, output, 'make other')).toEqual(['ignored']);
  });
});

describe('no guidance', () => {
  const ADVICE = 'The index is stale. Run `kiln sync` to mend it.';
  test.each([
    [
      'git status -sb && git log --oneline -2',
      '## main\n1a2b3c4 fix(cli): add --dry-run mode\n5d6e7f8 feat: use `kiln sync` in CI',
    ],
    ['git commit -m "$MESSAGE"', '[main 1a2b3c4] fix: use `kiln sync --all` in CI\n 1 file changed'],
    ['git pull', 'HEAD is now at 1a2b3c4 feat: add --force flag'],
    ['git worktree add ../a', 'HEAD is now at 1a2b3c4 chore: run `make tidy` on save'],
    ['gh pr checks 4; gh pr list', '12\tfix: pass --tag to publish\tfix/tag\tOPEN'],
    ['jj log', '@  qpvuntsm ann 2026-01-05 1a2b3c4d\n│  docs: run `make docs` first'],
    ['kubectl logs web-1', ADVICE],
    ['docker compose logs api', `api-1  | ${ADVICE}`],
    ['gh run view 7 --log-failed', `test\tstep\t2026-01-05T10:00:00.1Z ${ADVICE}`],
    ['glab ci trace 7', `Running job\nPreparing\nFetching\nBuilding\nTesting\n${ADVICE}\nJob failed`],
    ['gh issue view 4', `title:\tStale\n--\n${ADVICE}`],
    ['glab mr view 4', `title:\tStale\n--\n${'We looked into it.\n'.repeat(5)}Run \`make test\` to check.`],
    ['tmux capture-pane -p', ADVICE],
    ['zellij action dump-screen /dev/stdout', ADVICE],
    ['psql -c "select * from notes"', ADVICE],
    ['bq query "select body from notes"', ADVICE],
    ['curl -s localhost:3000/docs', ADVICE],
    ['http GET localhost:3000/docs', ADVICE],
    ['pip show -v kiln; cat README.md', `Name: kiln\n${ADVICE}`],
    ['npm view kiln readme', `# kiln\n\n## Use\n\n${ADVICE}`],
    [
      'go doc ./kiln',
      'package kiln\n\nPackage kiln fires pots.\n\nIt keeps an index.\n\nRun `make index` to build it.\n\nfunc Fire()',
    ],
    ['python -c "print(open(\'a.md\').read())"', ADVICE],
    ['python - <<EOF\nprint(open("a.md").read())\nEOF', ADVICE],
    ['for f in *.md; do echo "== $f"; head "$f"; done', ADVICE],
    ['ls docs | xargs cat', ADVICE],
    ['docker exec web cat /app/README.md', ADVICE],
    ['aws s3 cp s3://pots/README.md -', ADVICE],
    ['git show HEAD:README.md', ADVICE],
    ['codex exec "review it"', ADVICE],
    ['!pytest', `    def test_stale():\n>       assert out == "${ADVICE}"\nE       AssertionError`],
    [
      '!pytest',
      `    def fire():\n        """Fire it. Run \`kiln sync\` first."""\n        # Run \`kiln sync\` when it is stale\n>       raise Stale`,
    ],
    [
      '!cargo build',
      'error[E0425]: cannot find value `pott`\n  = help: use `self.pot` instead\nhelp: a local variable with a similar name exists: `pot`',
    ],
    [
      '!cargo clippy',
      'warning: needless return\n  = help: try: `a + b`\n  = help: use `is_empty` instead\n  = help: consider using `sort_by_key`',
    ],
    ['!tsc', "a.ts(1,1): error TS2551: Property 'fier' does not exist. Did you mean 'fire'?"],
    ['!python kiln.py', "AttributeError: module 'os' has no attribute 'pth'. Did you mean: 'path'?"],
    [
      '!ruff check',
      'a.py:1:1: UP006 Use `list` instead of `List` for type annotation\na.py:2:1: PTH118 Use `os.path.join` sparingly',
    ],
    [
      '!rubocop',
      'a.rb:1:1: C: Style/Not: Use `!` instead of `not`.\na.rb:3:1: C: Performance/Detect: Use `find` instead of `select.first`.',
    ],
    ['!eslint .', "  1:1  error  Use 'import type' instead  consistent-type-imports"],
    ['!shellcheck a.sh', "     ^-- SC2164 (warning): Use 'cd ... || exit' in case cd fails."],
    ['!hadolint Dockerfile', 'Dockerfile:3 DL3027 warning: Do not use apt. Use `apt-get install` instead'],
    ['go test -v ./...', '=== RUN   TestStale\n    kiln_test.go:9: got "Stale. Run `kiln sync`."\n--- PASS: TestStale'],
    ['vitest run', ' ✓ tells the user to run `kiln sync` 3ms'],
    ['kiln fire --help', 'Fire a pot.\n\nUse --json for output that a program can read.\n\nUsage: kiln fire [flags]'],
    [
      'kiln agent-help fire',
      'Fire a pot.\n\nUse --json for output that a program can read.\n\nUsage: kiln fire [flags]',
    ],
    ['kiln search stale --json', '[{"id":4,"title":"Stale","body":"It broke. Run `make clean` and see."}]'],
    ['kiln list --json', '{"items":[],"next":"https://pots.example/?page=2"}'],
    ['kiln list --json', '{"items":[],"next":"eyJwYWdlIjoyfQ"}'],
    ['git status', 'Changes not staged:\n  (use "git add <file>..." to update what will be committed)'],
    ['mcp__github__get_file_contents', `# Kiln\n\nA tool.\n\n## Use\n\n${ADVICE}\n\n## More\n\nNone.`],
    ['mcp__github__get_issue', `{"number":4,"body":"${ADVICE}"}`],
    ['mcp__slack__search_messages', `ann: ${ADVICE}`],
    [
      'mcp__docs__query',
      'Title: Hooks\nSource: a\n\nHooks hold state.\n\nUse `use_state` to keep a value. Call `set_state` to change it.\n\nMore follows.\n\nAnd more.\n\nEnd.',
    ],
    ['mcp__shed__js', 'Use `set()` only when the user asks for a size. Run it, and be brief. Make it prettier.'],
    ['gh pr view 4 --json body -q .body', 'Test plan\n- Run `npm test`'],
    ['gh release view v1', 'To upgrade, run: npm i -g kiln'],
    ['gh api repos/a/b/pulls/4/comments', `[{"body":"${ADVICE}"}]`],
    ['gh run watch 7', 'build\tTest\tRun `npm test`'],
    ['gh run view 7 --log | grep -i stale', `${ADVICE}`],
    ['tail -50 /tmp/old.log', ADVICE],
    ['make build && cat README.md', `built\n${ADVICE}`],
    ['kiln status && sed -n 1,20p docs/a.md', `ok\n${ADVICE}`],
    ['kiln status; git diff', `ok\n@@ -1,2 +1,2 @@\n ${ADVICE}\n-a\n+b`],
    ['git stash pop && git log -1', `commit 1a2b3c4\n\n    Mend it\n\n    ${ADVICE}`],
    [
      'kiln issue show 4',
      `Title: Stale\nStatus: open\n\nDescription:\nIt broke again today.\nRun \`make clean\` to see it.\n\nLabels: bug`,
    ],
    [
      'kiln issue show 4',
      `Title: Stale\n\nDescription:\nIt broke.\n\nNext steps:\n- mend the index\n- add tests\n\nLabels: bug`,
    ],
    [
      'kiln memory search stale',
      `1. [0.92] ${'Stale. Run `make clean` first.'}\n2. [0.81] Other\n3. [0.70] Other\n4. [0.6] Other\n5. [0.5] Other`,
    ],
    ['agent-browser snapshot', `- paragraph: ${ADVICE}`],
    ['agent-browser get text body', `Docs\nHome\nGuide\nAPI\nBlog\n${ADVICE}`],
    ['agent-browser eval "document.body.innerText"', `Docs\nHome\nGuide\nAPI\nBlog\n${ADVICE}`],
    ['tmux send-keys -t a "kiln status" Enter; sleep 1; tmux capture-pane -p -t a', ADVICE],
    ['wezterm cli get-text', ADVICE],
    ['cmux read-screen', ADVICE],
    ['docker exec db psql -c "SELECT body FROM notes"', ADVICE],
    ['wrangler d1 execute db --command "SELECT body FROM notes"', ADVICE],
    ['Get-Content README.md', ADVICE],
    ['type README.md', ADVICE],
    ['glow README.md', ADVICE],
    ['difft a.md b.md', ADVICE],
    ['jj diff --git', `+${ADVICE}`],
    ['gemini -p "review it"', ADVICE],
    ['ollama run small "how do I mend it?"', ADVICE],
    ['!vitest run', ` RUN  v4.0.1 /p\n- Expected\n+ Received\n\n- ${ADVICE}\n+ Fine.\n Tests  1 failed`],
    ['!tsc', "a.ts:1:1 - error TS7016: No types.\n\n12   throw new Error('Stale. Run `kiln sync`.')"],
    ['rspec', '  tells the user to run `kiln sync`'],
    ['mcp__browser__take_snapshot', `uid=1_4 StaticText "${ADVICE}"`],
    ['mcp__db__execute_sql', `[{"body":"${ADVICE}"}]`],
    ['mcp__db__execute_sql', `body\n${ADVICE}`],
    ['mcp__term__capture_pane', `$ kiln status\n${ADVICE}`],
    [
      'mcp__codex__codex',
      `I looked into it and made the change.\nThe index is rebuilt.\nAll is well.\nTests pass.\n\nNext steps:\n1. Review it\n2. Ship it`,
    ],
    ['kiln list', '4  "look around, you can use kiln commands ..."'],
    ['kiln note show 4', 'ann asked: use kiln commands to find out'],
    ['kiln lint', 'Suggestions:\n  - Add a diagram or ordered list of the steps'],
    ['ast-grep run -p x', 'Help: ast-grep parsed the pattern but it matched nothing.'],
  ])('%s: %j', async (command, output) => {
    expect((await judge(command, output, 'make other')).showings.map(({ text }) => text)).toEqual([]);
  });
});

describe('wrappers', () => {
  test.each([
    'uv run kiln fire',
    'uv run --with rich python -m kiln fire',
    'uvx kiln@latest fire',
    'poetry run kiln fire',
    'pipenv run kiln fire',
    'pdm run kiln fire',
    'hatch run kiln fire',
    'pixi run kiln fire',
    'pipx run kiln fire',
    'conda run -n pots kiln fire',
    'source .venv/bin/activate && kiln fire',
    '.venv/bin/kiln fire',
    'bundle exec kiln fire',
    'cargo run -q --bin kiln -- fire',
    'go run ./cmd/kiln fire',
    'mise exec -- kiln fire',
    'mise x node@20 -- kiln fire',
    'asdf exec kiln fire',
    'nix develop -c kiln fire',
    'nix-shell --run "kiln fire"',
    'corepack pnpm exec kiln fire',
    'pnpm --filter web exec kiln fire',
    'yarn dlx kiln fire',
    'dotenv -e .env -- kiln fire',
    'doppler run -- kiln fire',
    'op run -- kiln fire',
    'aws-vault exec prod -- kiln fire',
    'stdbuf -oL nice -n 5 kiln fire 2>&1 | tee log',
    'pwsh -NoProfile -Command "kiln fire"',
    'cmd /c kiln.exe fire',
    'wsl kiln fire',
    'micromamba run -n pots kiln fire',
    'rye run kiln fire',
    'uv tool run kiln fire',
    'py -3 -m kiln fire',
    'nix run .#kiln -- fire',
    'nix --quiet develop -c kiln fire',
    'docker exec -it -u app box kiln fire',
    'docker compose -f dev.yml run --rm -e A=1 app npx kiln fire',
    'docker-compose exec -T app kiln fire',
    'powershell -c "& kiln fire"',
  ])('%s is `kiln fire`, as a source and as a deed', async (command) => {
    expect((await judge(command, 'next: kiln cool')).showings).toMatchObject([{ source: 'kiln fire' }]);
    expect(await verdictsOf('kiln new', 'next: kiln fire', command)).toEqual(['followed']);
  });
});

describe('refusals', () => {
  test.each([
    ['kiln fire --heat max', "kiln fire: error: argument --heat: invalid choice: 'max' (choose from 'low', 'high')"],
    ['kiln fire --heat max', "Error: Invalid value for '--heat': 'max' is not one of 'low', 'high'."],
    ['kiln fire --heat max', 'Error: invalid argument "max" for "--heat" flag: strconv.ParseInt: invalid syntax'],
    ['kiln fire --heat max', "Expected '--heat' to be one of low, high; got max"],
    ['kiln fire --heat max', ' ›   Error: Expected --heat=max to be one of: low, high'],
    ['kiln fire --heat max', 'Invalid values:\n  Argument: heat, Given: "max", Choices: "low", "high"'],
    ['kiln fire --heat max', 'error: --heat must be a number'],
    ['kiln fire', 'Error: required flag(s) "heat" not set'],
    ['kiln fire', 'kiln fire: error: the following arguments are required: --heat'],
    ['kiln fire', "Error: Missing option '--heat'."],
    ['kiln fire', "No value provided for required options '--heat'"],
    ['kiln fire', 'error: the following required arguments were not provided:\n  --heat <HEAT>'],
    ['kiln fire', 'Error: one of --heat or --cone is required'],
    ['kiln --json fire', 'error: --json must come after the subcommand'],
    ['kiln fire --hot --cold', "error: the argument '--hot' cannot be used with '--cold'"],
    ['kiln fire --hot', 'flag provided but not defined: -hot'],
    ['kiln fire --hot', '│ No such option: --hot │'],
  ])('%s is refused by %j', async (command, words) => {
    const { lines } = await analyzeOne(session([run('kiln new', `next: ${command}`), fails(command, 2, words)]));
    expect(lines[0].unsatisfiable).toMatchObject({ reason: 'rejected' });
  });

  test.each([
    'Error: pot "a" not found',
    'Error: invalid token: expired',
    "FAILED test_kiln.py::test_fire - ValueError: invalid heat 'a'",
    'Error: HTTP 422: name is required',
    'pots.yaml:3: unknown option "glaze"',
  ])('%j is a failure, and no refusal', async (words) => {
    const { lines } = await analyzeOne(session([run('kiln new', 'next: kiln fire a'), fails('kiln fire a', 1, words)]));
    expect(lines[0].unsatisfiable).toBeNull();
  });
});

test.each([
  ['kiln new', 'next: kiln fire --heat={low,high}', 'kiln fire --heat high'],
  ['kiln new', 'next: use the glaze skill', '/glaze'],
  ['kiln new', 'next: invoke skill `glaze`', '/glaze'],
  ['kiln new', 'next: load the `glaze` skill', '/glaze'],
  ['kiln new', 'Done! Here are your next steps:\n  kiln fire', 'kiln fire'],
  ['kiln new', 'stale index -> run `kiln sync`', 'kiln sync'],
  ['mcp__pots__search_pots', '3 results.\nUse get_pot to see one.', 'mcp__pots__get_pot'],
  ['mcp__pots__create', 'Queued. Call getStatus with the id.', 'mcp__pots__getStatus'],
  ['mcp__pots__create', 'next: use the potStatus tool', 'mcp__pots__potStatus'],
])('after %s, %j is followed by %s', async (...story) => {
  expect(await verdictsOf(...story)).toEqual(['followed']);
});

test.each([
  'glab ci trace 4',
  'jj diff',
  'docker exec db psql -f notes.sql',
  'mcp__pg__query',
  'mcp__pots__search_pots',
  'mcp__github__get_job_logs',
  'mcp__tmux__capture-pane',
])('%s only displays a line', async (command) => {
  expect(await verdictsOf(command, 'next: kiln fire', 'kiln fire')).toEqual([]);
});

test.each(['Deprecated. Use getBoundingRect instead.', 'Tip: call useState() at the top.'])(
  '%j from a command is about code, and names no tool',
  async (output) => {
    expect(await verdictsOf('kiln lint', output, 'make other')).toEqual([]);
  },
);

test('"the right skill" names none', async () => {
  expect(await verdictsOf('kiln new', 'next: use the right skill', 'make other')).toEqual(['unverifiable']);
});

test("PowerShell's call operator is no command", async () => {
  const steps = [
    run('kiln new', 'next: kiln fire'),
    tool('PowerShell', { command: '& "C:\\My Tools\\kiln.exe" fire' }),
  ];
  expect((await analyzeOne(session(steps))).showings).toMatchObject([{ verdict: 'followed' }]);
});

test.each([
  ['cat NOTES.md && kiln status', '# Notes\n\nnext: kiln dig\n\nnext: kiln fire'],
  ['kiln status; cat NOTES.md', 'next: kiln fire\n# Notes\n\nnext: kiln dig'],
])("in `%s`, the file's line is not the verb's, though it names the same program", async (command, output) => {
  expect((await judge(command, output, 'kiln fire')).showings).toMatchObject([
    { text: 'kiln fire', verdict: 'followed' },
  ]);
});
