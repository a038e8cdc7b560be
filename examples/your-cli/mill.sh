#!/bin/sh
if [ "$1" = grind ]; then touch flour.txt; else touch sifted.txt; fi
code=$? next= why=
[ -f sifted.txt ] || next='mill sift' why='the flour is coarse'
[ -f flour.txt ] || next='mill grind' why=
nextline after "$1" --exit $code --next "$next" --why "$why"
exit $code
