#!/usr/bin/env python3
"""Writes bindings/odin and bindings/zig from the public headers, or checks that they are up to date."""
import argparse
import sys
from pathlib import Path

from defaults import read_defaults
from headers import read_api
from model import Library
from odin import Odin
from roles import interpret
from text import BANNER
from zig import Zig

ROOT = Path(__file__).resolve().parents[2]


def generate(build: Path) -> dict[Path, str]:
    api = read_api(ROOT / "include")
    interpret(api)
    defaults = read_defaults(api, build)
    return {ROOT / "bindings" / name: text for library in Library
            for name, text in (Odin(api, library).files() | Zig(api, library, defaults).files()).items()}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder of the shared libraries, which give the defaults")
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a file is stale")
    arguments = parser.parse_args()
    wanted = generate(arguments.build)
    present = {path: text for pattern in ("odin/**/*.odin", "zig/*.zig") for path in (ROOT / "bindings").glob(pattern)
               if BANNER in (text := path.read_text())}
    stale = sorted(path for path in wanted | present if wanted.get(path) != present.get(path))
    for path in stale:
        if arguments.check:
            print(f"{path.relative_to(ROOT)} is stale: run `make bindings`", file=sys.stderr)
        elif path in wanted:
            path.write_text(wanted[path])
        else:
            path.unlink()
    return int(arguments.check and bool(stale))


if __name__ == "__main__":
    sys.exit(main())
