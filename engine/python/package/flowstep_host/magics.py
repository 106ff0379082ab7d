"""Turns a notebook's cell into plain Python, as IPython does."""
import re

# These change only how IPython shows things, and become comments.
WITHOUT_EFFECT = {"aimport", "autoreload", "autosave", "config", "history", "html", "HTML", "javascript", "js",
                  "latex", "load_ext", "lsmagic", "markdown", "matplotlib", "pdb", "reload_ext", "svg",
                  "tensorflow_version", "who", "whos", "xmode"}
TIMING = ("time", "prun")  # Their code runs once, unmeasured.
STRING_OR_COMMENT = (r"""'''(?:[^\\]|\\.)*?'''|\"\"\"(?:[^\\]|\\.)*?\"\"\"|"""
                     r"""'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"|#[^\n]*""")
TOKEN = re.compile(STRING_OR_COMMENT + r"|\\\n|[][(){}\n]", re.DOTALL)
MAGIC = re.compile(r"""([ \t]*)((?:[\w.,()[\]'" ]+=[ \t]*)?)(!!?|%)[ \t]*((?:.*\\\n)*.*)""")
HELP = re.compile(r"([ \t]*)(\?.*|%{0,2}[\w.*]+\?\??[ \t]*)$", re.MULTILINE)
PROMPT = re.compile(r"^(>>>|\.\.\.|In \[\d+\]:| +\.{3,}:)( |$)", re.MULTILINE)
# A cell of one line needs no % before these.
BARE_MAGIC = re.compile(r"(ls|pwd)\s*$|(cat|cd|conda|cp|env|ls|matplotlib|mkdir|mv|pip|pylab|rm|run|time|timeit)"
                        r" +(?!(and|or|if|in|is|not)\b)([\w~$'\"]|[./-]\S).*\s*$")


def to_python(cell: str) -> str:
    """Keeps the number of lines."""
    cell = _dedented(cell)
    if PROMPT.match(cell.lstrip("\n")) and not cell.lstrip().startswith("..."):
        cell = PROMPT.sub("", cell)
    if found := re.match(r"(\s*)%%(\w+)(?!\w*\?)[ \t]*(.*)\n?", cell):
        return found[1] + _cell_magic(found[2], found[3].strip(), cell[found.end():])
    return _without_line_magics("%" + cell if BARE_MAGIC.match(cell) else cell)


def hides_its_value(python: str) -> bool:
    return re.sub(STRING_OR_COMMENT, "", python, flags=re.DOTALL).rstrip().endswith(";")


def commented(text: str) -> str:
    return "\n".join(("# " + line).rstrip() for line in text.split("\n"))


def _dedented(cell: str) -> str:
    first = re.search(r"^([ \t]*)[^\s#]", cell, re.MULTILINE)
    return re.sub(f"^{first[1]}", "", cell, flags=re.MULTILINE) if first else cell


def _cell_magic(name: str, arguments: str, body: str) -> str:
    if name in TIMING:
        return f"# %%{name}\n{to_python(body)}"
    if name == "capture":
        return f"get_ipython().capture_cell({arguments!r})\n{to_python(body)}"
    if name in WITHOUT_EFFECT:
        return commented(f"%%{name} {arguments}\n{body}")
    lines = "".join(f"\n    {line!r}" for line in body.splitlines(keepends=True)) or "''"
    return f"get_ipython().run_cell_magic({name!r}, {arguments!r},{lines})"


def _without_line_magics(cell: str) -> str:
    python, start = "", 0
    while start < len(cell):
        if found := HELP.match(cell, start):
            python, start = python + _as_comment(found[1], found[2]), found.end()
        elif (found := MAGIC.match(cell, start)) and _is_balanced(found[2]):
            indent, target, sign, command = found.groups()
            if sign == "%" and (timed := re.match(rf"({'|'.join(TIMING)})[ \t]+(?!-\w )", command)):
                python, start = python + indent + target, found.start(4) + timed.end()
            else:
                python, start = python + _line_magic(indent, target, sign, command), found.end()
        end = _end_of_statement(cell, start)
        python, start = python + cell[start:end], end
    return python


def _is_balanced(target: str) -> bool:
    """`print('a = %d' % n)` starts like the assignment of a magic."""
    return (all(target.count(quote) % 2 == 0 for quote in "'\"")
            and sum(map(target.count, "([")) == sum(map(target.count, ")]")))


def _end_of_statement(cell: str, start: int) -> int:
    """Only where a statement begins can a magic stand: a line in brackets may begin with % too."""
    depth = 0
    for token in TOKEN.finditer(cell, start):
        depth += (token[0] in ("(", "[", "{")) - (token[0] in (")", "]", "}"))
        if token[0] == "\n" and depth <= 0:
            return token.end()
    return len(cell)


def _as_comment(indent: str, text: str) -> str:
    return indent + ("pass  # " if indent else "# ") + text


def _line_magic(indent: str, target: str, sign: str, command: str) -> str:
    spare_lines = "\n" * command.count("\n")
    command = command.replace("\\\n", " ").strip()
    name, arguments = split_magic(command)
    if sign != "%":
        call = f"{'getoutput' if target else 'system'}({command!r})"
    elif name in (*WITHOUT_EFFECT, *TIMING) and not target and (name not in TIMING or not arguments):
        return _as_comment(indent, sign + command) + spare_lines
    else:
        call = f"run_line_magic({name!r}, {arguments!r})"
    return f"{indent}{target}get_ipython().{call}{spare_lines}"


def split_magic(line: str) -> tuple[str, str]:
    name, _, arguments = line.lstrip("%").strip().partition(" ")
    return name, arguments.strip()
