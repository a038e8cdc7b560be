#!/usr/bin/env python3
import pathlib, subprocess, sys

verb, name = sys.argv[1:]
code = 0 if pathlib.Path(f"posts/{name}.md").read_text().startswith("# ") else 1
print(f"{name} has no title" if code else f"{verb}: {name}")

sys.stdout.flush()  # or the step would come before your own output
subprocess.run(["nextline", "after", verb, name, "--exit", str(code)])
sys.exit(code)
