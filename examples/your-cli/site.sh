#!/bin/sh
verb=$1 name=$2
trap 'code=$?; nextline after "$verb" "$name" --exit $code; exit $code' EXIT

grep -q '^# ' "posts/$name.md" || { echo "$name has no title"; exit 1; }
echo "$verb: $name"
