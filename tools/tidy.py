"""Runs clang-tidy on each source file that has changed, or whose headers have, since it passed."""

import hashlib
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BUILD = ROOT / "build" / "dev"
PASSED = ROOT / "build" / "tidy"


def headers_by_object() -> dict[str, list[Path]]:
    """The project's files that went into each object file, as Ninja recorded them."""
    listing = subprocess.check_output(["ninja", "-C", BUILD, "-t", "deps"], text=True)
    records = (block.splitlines() for block in listing.strip().split("\n\n"))
    return {
        head.partition(":")[0]: [
            BUILD / x.strip() for x in files if not x.strip().startswith("/usr")
        ]
        for head, *files in records
    }


def check(program: str, entry: dict[str, str], files: list[Path]) -> bool:
    """Whether the file is clean."""
    contents = [path.read_bytes() for path in [ROOT / ".clang-tidy", *files]]
    stamp = (
        PASSED / hashlib.sha256(repr([program, entry["command"], contents]).encode()).hexdigest()
    )
    if stamp.exists():
        return True
    flags = entry["command"].split()[1:-4]  # Without the compiler, the object and the source.
    # Clang takes libstdc++'s own use of what it has deprecated for ours.
    flags += ["-Wno-unknown-warning-option", "-Wno-deprecated-declarations"]
    command = [program, "--quiet", entry["file"], "--", *flags]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode == 0:
        stamp.touch()
    else:
        print(result.stdout or result.stderr, flush=True)
    return result.returncode == 0


def main(program: str, *only: str) -> int:
    """Checks all sources, or those whose paths hold one of the given words."""
    PASSED.mkdir(exist_ok=True)
    headers = headers_by_object()
    # A file that is built for several instruction sets is checked for the last, the widest.
    entries = {x["file"]: x for x in json.loads((BUILD / "compile_commands.json").read_text())}
    chosen = [
        entry
        for file, entry in entries.items()
        if not Path(file).is_relative_to(BUILD)
        and (not only or any(x in file.removeprefix(str(ROOT)) for x in only))
    ]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = pool.map(lambda x: check(program, x, headers[x["command"].split()[-3]]), chosen)
        failures = list(results).count(False)
    print(f"clang-tidy: {failures} of {len(chosen)} files have findings")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
