#!/bin/sh
if [ ! -f flour.txt ]; then echo 'next: mill grind'
elif [ ! -f sifted.txt ]; then printf 'why: the flour is coarse\nnext: mill sift\n'
fi
