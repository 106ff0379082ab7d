"""Copies into a bundle those files of the conda environment that Flowstep needs, with their licences.

It runs on that environment's Python, after Flowstep has been installed into the bundle's folder `runtime`."""
import compileall
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Iterable

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = Path(sys.prefix)
PYTHON = "python{}.{}".format(*sys.version_info)
PLUGINS = "lib/qt6/plugins"
# Whatever libraries these link come along.
WANTED = [
    "bin/python3", f"bin/{PYTHON}", f"lib/{PYTHON}/**/*", "ssl/cacert.pem", "share/zoneinfo/**/*",
    "bin/dot", "lib/graphviz/libgvplugin_core.so.*", "lib/graphviz/libgvplugin_dot_layout.so.*",
    *(f"{PLUGINS}/platforms/libq{name}.so" for name in ("xcb", "wayland", "offscreen")),
    *(f"{PLUGINS}/imageformats/libq{name}.so" for name in ("gif", "jpeg", "svg")),
    *(f"{PLUGINS}/{kind}/*" for kind in ("iconengines", "platforminputcontexts", "platformthemes",
                                         "wayland-decoration-client", "wayland-shell-integration")),
    "share/qt6/translations/qtbase_zh_CN.qm", "share/X11/locale/**/*", "share/X11/xkb", "share/xkeyboard-config-2/**/*",
    *(f"fonts/Inter-{style}.otf" for style in ("Regular", "Italic", "Medium", "SemiBold", "Bold")),
    *(f"fonts/DejaVuSans{style}.ttf" for style in ("", "Mono", "Mono-Bold"))]
# Tests, tools for building, and the modules for terminals and Tk. Readline would also bring the GPL.
UNWANTED = re.compile(
    r"/(__pycache__|tests?|idlelib|tkinter|turtledemo|curses|config-3[^/]*|pybind11[^/]*|sample_data)/"
    r"|/lib-dynload/(readline|_tkinter|_curses|_test|_ctypes_test|xx)|\.(a|h|c|cpp|pxd|pyx|pyi|exe)$")
CHINESE_FONT = "fonts/NotoSansCJKsc-VF.ttf"
COMPILED_IN = {"cli11", "eigen", "nlohmann_json", "pybind11"}
# Some packages lack a text that they are under. These others have it, and it goes into the folder that is named.
LENDERS = {"freetype": "libfreetype6", "readline": "GPL-3.0"}


def is_program(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"


def with_link_targets(paths: Iterable[Path]) -> set[Path]:
    found = set()
    for path in paths:
        found.add(path)
        while path.is_symlink():
            found.add(path := Path(os.path.normpath(path.parent / path.readlink())))
    return {path for path in found if path.is_symlink() or path.is_file()}


def libraries_of(programs: list[Path]) -> set[Path]:
    listing = subprocess.run(["ldd", *programs], capture_output=True, text=True, check=True).stdout
    paths = {Path(os.path.normpath(path)) for path in re.findall(r"=> (.+) \(0x", listing)}
    of_glibc = re.compile(r"(lib(c|m|dl|rt|util|pthread|resolv|mvec)|ld-linux.*)\.so")
    foreign = [str(path) for path in paths if not path.is_relative_to(ENVIRONMENT) and not of_glibc.match(path.name)]
    if foreign or "not found" in listing:
        sys.exit(f"The bundle would depend on the system for more than glibc: {foreign or listing}")
    return {path for path in paths if path.is_relative_to(ENVIRONMENT)}


def copy_files(runtime: Path) -> set[str]:
    """Gives their paths within the environment."""
    files = with_link_targets(path for pattern in WANTED for path in ENVIRONMENT.glob(pattern)
                              if not UNWANTED.search("/" + str(path.relative_to(ENVIRONMENT))))
    own = [ENVIRONMENT.parent / name for name in ("flowstep", "flowstep-window")]
    files |= with_link_targets(libraries_of(own + [path for path in files if path.is_file() and is_program(path)]))
    for path in files:
        copy = runtime / path.relative_to(ENVIRONMENT)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(path, copy, follow_symlinks=False)
    return {str(path.relative_to(ENVIRONMENT)) for path in files}


def cut_chinese_font(runtime: Path) -> None:
    """It keeps the letters of GB 2312, which are those of everyday text, and any others that Flowstep itself shows."""
    letters = {letter for letter in map(chr, range(0x80, 0x10000)) if letter.encode("gb2312", "ignore")}
    for path in [*ROOT.glob("resources/translations/*.ts"), *ROOT.glob("resources/lessons/*.py")]:
        letters |= set(path.read_text(encoding="utf-8"))
    subprocess.run([sys.executable, "-m", "fontTools.subset", ENVIRONMENT / CHINESE_FONT, "--text=" + "".join(letters),
                    "--name-IDs=*", f"--output-file={runtime / CHINESE_FONT}"], check=True)


def write_licences(folder: Path, files: set[str]) -> None:
    rows = []
    for record in sorted(ENVIRONMENT.glob("conda-meta/*.json")):
        package = json.loads(record.read_text(encoding="utf-8"))
        texts = Path(package["link"]["source"], "info/licenses")
        if package["name"] in LENDERS:
            shutil.copytree(texts, folder / LENDERS[package["name"]])
        if package["name"] in COMPILED_IN or files.intersection(package["files"]):
            rows.append("\t".join(package[key] for key in ("name", "version", "build", "license")) + "\n")
            if texts.is_dir():
                shutil.copytree(texts, folder / package["name"])
    shutil.copytree(ENVIRONMENT / "share/licenses/gcc-libs", folder / "libgcc")
    (folder / "packages.tsv").write_text("".join(rows), encoding="utf-8")


def main() -> None:
    bundle = Path(sys.argv[1]).resolve()
    runtime, home, resources = bundle / "runtime", bundle / "runtime/lib/flowstep", ROOT / "resources/bundle"
    files = copy_files(runtime)
    cut_chinese_font(runtime)
    write_licences(bundle / "licences", files | {CHINESE_FONT})
    shutil.copytree(resources / "bin", bundle / "bin")
    shutil.copy(resources / "qt.conf", home)
    for folder in "etc", "conda-meta":  # By the second, Flowstep knows that it has come with its own Python.
        (runtime / folder).mkdir()
    shutil.copy(resources / "fonts.conf", runtime / "etc")
    (bundle / "README.md").symlink_to("runtime/share/doc/flowstep/README.md")
    (bundle / "docs").symlink_to("runtime/share/doc/flowstep/docs")

    subprocess.run(["patchelf", "--force-rpath", "--set-rpath", "$ORIGIN/..", *home.glob("flowstep*")], check=True)
    subprocess.run(["strip", runtime / "bin" / PYTHON, *runtime.glob(f"lib/lib{PYTHON}.so.*"),
                    *runtime.glob("lib/libstdc++.so.*.*"), *runtime.glob("lib/libgfortran.so.*.*"),
                    *runtime.glob(f"lib/{PYTHON}/lib-dynload/*.so")], check=True)
    subprocess.run([runtime / "bin/dot", "-c"], check=True)  # It lists the plug-ins that are left.
    # What every start imports is compiled now, in case the bundle ends up where its user cannot write.
    compileall.compile_dir(home, quiet=1, stripdir=str(bundle))
    settings = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    subprocess.run([bundle / "bin/flowstep", "run", ROOT / "resources/lessons/16_training.py"], env=settings,
                   check=True, stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    main()
