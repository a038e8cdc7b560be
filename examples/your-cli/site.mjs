#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { afterVerb } from 'nextline';

const [verb, name] = process.argv.slice(2);
const exit = /^# /m.test(readFileSync(`posts/${name}.md`, 'utf8')) ? 0 : 1;
console.log(exit ? `${name} has no title` : `${verb}: ${name}`);

afterVerb({ verb, name, exit });
process.exitCode = exit;
