"""Writes the list of what is supported: build/flowstep run scripts/list_supported.py > docs/supported.md"""
import collections
import textwrap
from typing import Iterable

from tensorflow._api import left_out, old_paths
from tensorflow._api.exports import SYMBOLS


def print_list(title: str, names: Iterable[str]) -> None:
    print(f"\n### {title}\n")
    print(textwrap.fill(", ".join(f"`{name}`" for name in sorted(names, key=lambda n: (n.lower(), n))), 100))


def main() -> None:
    namespaces = collections.defaultdict(list)
    for path in SYMBOLS:
        folder, _, name = f"tf.{path}".rpartition(".")
        namespaces[folder].append(name)
    print("# What is supported\n\n`scripts/list_supported.py` writes this page from the code. A name that is not here\n"
          "raises an error that names it. [Running programs](programs.md) tells how those that are differ.")
    print("\n## Left out")
    for part, paths in left_out.PARTS.items():
        print_list(part[0].upper() + part[1:], ("tf." + path for path in paths.split()))
    print("\n## Names")
    for folder in sorted(namespaces):
        print_list(folder, namespaces[folder])
    print_list("Other paths to these namespaces", ("tf." + path for path in old_paths.ALIASES))


main()
