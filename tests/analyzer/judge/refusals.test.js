import { expect, test } from 'vitest';
import { audit } from '../../../analyzer/audit/audit.ts';
import { folder } from '../../support/files.js';
import { fails, session } from '../../support/session.js';

const auditOf = (command, output) => audit(['.'], { cwd: folder({ 'a.jsonl': session([fails(command, 2, output)]) }) });
const refusers = ({ programs }) => programs.flatMap(({ name, refusals }) => refusals.map(() => name));

const ARGPARSE = 'usage: reel [-h] {board,dev} ...\nreel: error: ';
const CLICK = "Usage: reel board [OPTIONS] NAME\nTry 'reel board --help' for help.\n\nError: ";
const CLAP = "\n\nUsage: reel board [OPTIONS] <NAME>\n\nFor more information, try '--help'.";
const COBRA = '\nUsage:\n  reel board [flags]\n\nFlags:\n  -h, --help   help for board';
const YARGS = 'reel board <name>\n\nDraw a board\n\nOptions:\n  --help  Show help  [boolean]\n\n';
const boxed = (text) => `Usage: reel board [OPTIONS]\n╭─ Error ────────╮\n│ ${text}   │\n╰────────────────╯`;

/** The parser, the arguments of `reel`, the output, and the words that the audit must quote from it. */
const REFUSALS = [
  ['argparse', 'board --fast', `${ARGPARSE}unrecognized arguments: --fast`, 'unrecognized arguments: --fast'],
  ['argparse', 'bord', `${ARGPARSE}argument verb: invalid choice: 'bord' (choose from 'board', 'dev')`, "'bord'"],
  ['argparse', 'board', `${ARGPARSE}the following arguments are required: name`, 'are required: name'],
  ['argparse', 'board --at', `${ARGPARSE}argument --at: expected one argument`, 'expected one argument'],
  ['argparse', 'board --at x', `${ARGPARSE}argument --at: invalid int value: 'x'`, 'invalid int value'],
  ['argparse', 'board -a -b', `${ARGPARSE}argument -b: not allowed with argument -a`, 'not allowed with'],
  ['argparse', 'board --f', `${ARGPARSE}ambiguous option: --f could match --fit, --fps`, 'ambiguous option'],
  ['click', 'board --fast', `${CLICK}No such option: --fast Did you mean --last?`, 'No such option: --fast'],
  ['click', 'bord', `${CLICK}No such command 'bord'.`, "No such command 'bord'"],
  ['click', 'board', `${CLICK}Missing argument 'NAME'.`, 'Missing argument'],
  ['click', 'board a b', `${CLICK}Got unexpected extra argument (b)`, 'extra argument'],
  ['click', 'board --as gif', `${CLICK}Invalid value for '--as': 'gif' is not one of 'mp4', 'mov'.`, 'not one of'],
  ['click', 'board --at', "Error: Option '--at' requires an argument.", 'requires an argument'],
  ['typer', 'board --fast', boxed('No such option: --fast'), 'No such option: --fast'],
  ['typer', 'board', boxed("Missing option '--at'."), "Missing option '--at'"],
  ['clap', 'board --fast', `error: unexpected argument '--fast' found${CLAP}`, "unexpected argument '--fast'"],
  ['clap', 'bord', `error: unrecognized subcommand 'bord'${CLAP}`, 'unrecognized subcommand'],
  ['clap', 'board', `error: the following required arguments were not provided:\n  <NAME>${CLAP}`, 'not provided'],
  ['clap', 'board --as gif', `error: invalid value 'gif' for '--as <AS>'\n  [possible values: mp4]`, 'invalid value'],
  ['clap', 'board --at', "error: a value is required for '--at <AT>' but none was supplied", 'value is required'],
  ['clap', 'board --all --one', `error: the argument '--all' cannot be used with '--one'${CLAP}`, 'cannot be used'],
  ['clap 2', 'board --fast', "error: Found argument '--fast' which wasn't expected", "wasn't expected"],
  ['cobra', 'board -x', `Error: unknown shorthand flag: 'x' in -x${COBRA}`, 'unknown shorthand flag'],
  ['cobra', 'bord', 'Error: unknown command "bord" for "reel"', 'unknown command "bord"'],
  ['cobra', 'board', `Error: accepts 1 arg(s), received 0${COBRA}`, 'accepts 1 arg'],
  ['cobra', 'board', `Error: requires at least 1 arg(s), only received 0${COBRA}`, 'at least 1 arg'],
  ['cobra', 'board a b c', 'accepts at most 1 arg(s), received 3', 'at most 1 arg'],
  ['cobra', 'board', `Error: required flag(s) "at" not set${COBRA}`, 'required flag'],
  ['cobra', 'board --at', `Error: flag needs an argument: --at${COBRA}`, 'needs an argument'],
  ["Go's flag", 'board -fast', 'flag provided but not defined: -fast\nUsage of board:', 'not defined: -fast'],
  ['commander', 'board --fast', "error: unknown option '--fast'\n(Did you mean --last?)", "unknown option '--fast'"],
  ['commander', 'board', "error: missing required argument 'name'", 'missing required argument'],
  ['commander', 'board', "error: required option '--at <n>' not specified", 'required option'],
  ['commander', 'board --at', "error: option '--at <n>' argument missing", 'argument missing'],
  ['commander', 'board a b', "error: too many arguments for 'board'. Expected 1 argument but got 2.", 'too many'],
  ['yargs', 'board --fast', `${YARGS}Unknown argument: fast`, 'Unknown argument: fast'],
  ['yargs', 'board', `${YARGS}Not enough non-option arguments: got 0, need at least 1`, 'Not enough'],
  ['yargs', 'board x', `${YARGS}Missing required argument: at`, 'Missing required argument'],
  ['yargs', 'board --as gif', `${YARGS}Invalid values:\n  Argument: as, Given: "gif", Choices: "mp4"`, 'Given: "gif"'],
  ['oclif', 'board --fast', ' ›   Error: Nonexistent flag: --fast\n ›   See more help with --help', 'Nonexistent flag'],
  ['oclif', 'bord', ' ›   Error: command bord not found', 'command bord not found'],
  ['oclif', 'board', ' ›   Error: Missing 1 required arg:\n ›   name', 'Missing 1 required arg'],
  ["Node's parseArgs", 'board --fast', "TypeError [ERR_PARSE_ARGS_UNKNOWN_OPTION]: Unknown option '--fast'", '--fast'],
  ['thor', 'bord', 'Could not find command "bord".', 'Could not find command'],
  ['thor', 'board a', 'ERROR: "reel board" was called with arguments ["a"]\nUsage: "reel board"', 'was called with'],
  ['thor', 'board --fast', 'Unknown switches "--fast"', 'Unknown switches'],
  ['thor', 'board', "No value provided for required options '--at'", 'No value provided'],
  ['optparse', 'board --fast', "reel:9:in `<main>': invalid option: --fast (OptionParser::InvalidOption)", '--fast'],
  ['getopt', 'board -x', "reel: invalid option -- 'x'\nTry 'reel --help' for more information.", 'invalid option'],
  ['getopt', 'board --fast', "reel: unrecognized option '--fast'", 'unrecognized option'],
  ['getopt', 'board -n', "reel: option requires an argument -- 'n'", 'requires an argument'],
  ['getopt', 'board --all=1', "reel: option '--all' doesn't allow an argument", "doesn't allow"],
  ['BSD getopt', 'board -x', 'reel: illegal option -- x\nusage: reel [-ab]', 'illegal option'],
  ['picocli', 'board a b', "Unmatched argument at index 2: 'b'", 'Unmatched argument'],
  ['Symfony', 'board --fast', '\n  The "--fast" option does not exist.  \n', 'does not exist'],
  ['Symfony', 'bord', '\n  Command "bord" is not defined.  \n', 'is not defined'],
  ['.NET', 'board --fast', "Unrecognized command or argument '--fast'.", 'Unrecognized command'],
  ['PowerShell', '-Fast', "reel : A parameter cannot be found that matches parameter name 'Fast'.", 'cannot be found'],
  ['PowerShell', 'a', "reel: A positional parameter cannot be found that accepts argument 'a'.", 'positional'],
  ['PowerShell', '-At', "reel: Missing an argument for parameter 'At'. Specify a parameter.", 'Missing an argument'],
  ['PowerShell', 'board', "reel: The term 'reel' is not recognized as a name of a cmdlet.", 'not recognized'],
  ['cmd', 'board', "'reel' is not recognized as an internal or external command,", 'not recognized'],
  ['fish', 'board', 'fish: Unknown command: reel', 'Unknown command: reel'],
];

test.each(REFUSALS)('%s refuses `reel %s`', async (_, args, output, words) => {
  const result = await auditOf(`reel ${args}`, output);
  expect(result.programs).toMatchObject([{ name: 'reel', refusals: [{ message: expect.stringContaining(words) }] }]);
});

test.each([
  ['pytest', 'pytest -q', 'E   SystemExit: 2\nE   error: unrecognized arguments: -q\nFAILED test_cli.py::test_a'],
  ['a test that prints usage', 'npm test', ' FAIL  cli.test.js\nusage: reel [-h]\nerror: unknown option --fast'],
  ['go test', 'go test -run X ./...', '--- FAIL: TestX (0.00s)\n    cli_test.go:12: unknown flag: -run\nFAIL'],
  ['rspec', 'rspec', 'Failures:\n  1) CLI works\n     ArgumentError:\n       missing argument: name'],
  ['tsc', 'tsc --noEmit', 'a.ts(3,1): error TS2554: Expected 1 arguments, but got 2.'],
  ['gcc', 'gcc -c a.c', "a.c:3:5: error: too few arguments to function 'f'"],
  ['go build', 'go build ./...', './a.go:9:2: not enough arguments in call to f\n./a.go:12:2: too many arguments'],
  ['rustc', 'cargo build', 'error[E0061]: this function takes 2 arguments but 1 argument was supplied\n --> a.rs:2:5'],
  ['rustc on a macro', 'cargo build', 'error: invalid argument to `cfg`\n --> src/a.rs:2:5\nerror: could not compile'],
  ['swiftc', 'swift build', "/p/a.swift:4:9: error: missing argument for parameter 'at' in call"],
  ['mypy', 'mypy a.py', 'a.py:3: error: Too many arguments for "f"  [call-arg]'],
  [
    'a Python crash',
    'python a.py',
    "Traceback (most recent call last):\nTypeError: f() missing 1 required argument: 'a'",
  ],
  ['a missing import', 'python a.py', "Traceback (most recent call last):\nModuleNotFoundError: No module named 'x'"],
  ['a missing file', 'reel board a.html', 'reel: a.html: No such file or directory'],
  ['git, on a path', 'git diff a', "fatal: ambiguous argument 'a': unknown revision or path not in the working tree."],
  ['a server', 'reel ship demo', 'Error: HTTP 404: project "demo" not found'],
  ['a database', 'reel query x', 'ERROR: column "x" does not exist'],
  ['a system call', 'reel dev', 'reel: write: Invalid argument'],
])('the failure of %s is no refusal', async (_, command, output) => {
  expect(refusers(await auditOf(command, output))).toEqual([]);
});

test.each([
  ['which psql; psql -l', 'zsh:1: command not found: psql', 'psql'],
  ['curl -s localhost && sleep 1 -s', 'sleep: invalid time interval: -s', 'sleep'],
  ['cd film && go build && reel board | tail', 'Error: accepts 1 arg(s), received 0', 'reel'],
  ['clip cut && reel board', `${ARGPARSE}the following arguments are required: name`, 'reel'],
  ['timeout 5 reel dev', 'zsh:1: command not found: timeout', 'timeout'],
  ['python -m pytest', 'bash: line 1: python: command not found', 'python'],
])('in `%s`, the complaint goes to the program that it is about', async (command, output, program) => {
  expect(refusers(await auditOf(command, output))).toEqual([program]);
});
