#!/usr/bin/env bash
# Installs the package in other folders, from `npm pack` and from this repository's git URL, and uses it there.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export NO_COLOR=1

(cd "$root" && npm pack --silent --pack-destination "$scratch" >/dev/null)
for source in "$scratch"/nextline-*.tgz "git+file://$root"; do
  cd "$(mktemp -d "$scratch/with space.XXXX")"
  echo '{ "private": true, "type": "module" }' >package.json
  npm install --silent --no-audit --no-fund "$source"
  bin=node_modules/.bin

  grep -q '13 of 13' <<<"$($bin/analyze "$root/transcripts" --jobs 2 -o report.html)"
  grep -q 'Verdict: better' <<<"$($bin/nextline compare "$root/transcripts/before" "$root/transcripts/after")"
  $bin/nextline init --host claude >/dev/null
  $bin/nextline doctor >/dev/null

  cat >use.ts <<TS
import { type Analysis, analyze, check } from 'nextline';
const analysis: Analysis = await analyze(['$root/transcripts/review-before']);
if (check(analysis).passed) throw new Error('The library found no fault.');
TS
  "$root/node_modules/.bin/tsc" --strict --module nodenext --target es2022 --types node --typeRoots "$root/node_modules/@types" use.ts
  node use.js
  echo "ok: ${source%%:*}" | sed "s|$scratch/||"
done
