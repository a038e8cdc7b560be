#!/usr/bin/env node
import { existsSync, writeFileSync } from 'node:fs';
import { afterVerb } from 'nextline';

function step() {
  if (!existsSync('flour.txt')) return { next: 'mill grind' };
  if (!existsSync('sifted.txt')) return { next: 'mill sift', why: 'the flour is coarse' };
  return { next: null };
}

const verb = process.argv[2];
writeFileSync(verb === 'grind' ? 'flour.txt' : 'sifted.txt', '');
afterVerb({ verb, exit: 0, ...step() });
