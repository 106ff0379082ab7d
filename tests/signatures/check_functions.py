"""Prints each function whose parameters are not TensorFlow 1.14's, or with --names all public names."""
import os
import sys

from tensorflow._api.exports import SYMBOLS

from signature_text import signatures_of


def read_table():
    """A name alone is no function there: a class, a constant, or a name that 1.14 no longer has."""
    table = {}
    with open(os.path.join(os.path.dirname(__file__), "functions.txt")) as file:
        for line in file:
            name, bracket, words = line.rstrip().partition("(")
            table[name] = [word for word in words[:-1].split(", ") if word] if bracket else None
    return table


def fits(ours, theirs):
    """Where TensorFlow takes any further arguments, we may name those that it understands."""
    if "*" in theirs:
        named = theirs[:theirs.index("*")]
        return ours[:len(named)] == named
    if "**" in theirs:
        return ours[:len(theirs) - 1] == theirs[:-1] and all("=" in word or word == "**"
                                                             for word in ours[len(theirs) - 1:])
    return ours == theirs


names = sorted(path for path in SYMBOLS if not path.startswith("raw_ops."))
if sys.argv[1:] == ["--names"]:
    print("\n".join(names))
    sys.exit()
table = read_table()
compared = 0
for path in names:
    if path not in table:
        print(f"tf.{path} is not in functions.txt. Record that again.")
    for name, ours in signatures_of(path, SYMBOLS[path]):
        if (theirs := table.get(name)) is not None:
            compared += 1
            if not fits(ours, theirs):
                print(f"tf.{name}, from {getattr(SYMBOLS[path], '__module__', '').rpartition('.')[2]}.py\n"
                      f"  1.14: ({', '.join(theirs)})\n  ours: ({', '.join(ours)})")
print(compared, "compared", file=sys.stderr)
