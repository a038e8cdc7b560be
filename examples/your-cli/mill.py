#!/usr/bin/env python3
import os, subprocess, sys

def step():
    if not os.path.exists("flour.txt"):
        return ["--next", "mill grind"]
    if not os.path.exists("sifted.txt"):
        return ["--next", "mill sift", "--why", "the flour is coarse"]
    return ["--next", ""]

verb = sys.argv[1]
open("flour.txt" if verb == "grind" else "sifted.txt", "w").close()
sys.stdout.flush()  # or the step would come before your own output
subprocess.run(["nextline", "after", verb, "--exit", "0", *step()])
