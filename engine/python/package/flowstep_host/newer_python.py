"""Makes Python 3.12 and later behave as the Pythons that TensorFlow 1 programs were written for."""
import builtins
import functools
import operator
import random
import warnings
from typing import Any, Callable, Iterable

# The old names of the methods of `unittest.TestCase`.
ASSERTIONS = {"assertEquals": "assertEqual", "assertNotEquals": "assertNotEqual", "assert_": "assertTrue",
              "assertAlmostEquals": "assertAlmostEqual", "assertRegexpMatches": "assertRegex",
              "assertRaisesRegexp": "assertRaisesRegex", "failUnless": "assertTrue", "failIf": "assertFalse"}


def install() -> None:
    warnings.filterwarnings("ignore", "invalid escape sequence", SyntaxWarning)
    warnings.filterwarnings("ignore", r"This process .* is multi-threaded", DeprecationWarning)
    vars(builtins)["sum"] = _without_compensation(sum)
    draw = _taking_whole_reals(random.Random.randrange)
    setattr(random.Random, "randrange", draw)
    vars(random)["randrange"] = functools.partial(draw, vars(random)["_inst"])


def add_old_assertions(unittest: Any) -> None:
    for old, new in ASSERTIONS.items():
        setattr(unittest.TestCase, old, getattr(unittest.TestCase, new))


def _without_compensation(exact_sum: Callable[..., Any]) -> Callable[..., Any]:
    """The new `sum` makes up for rounding, so that ten times 0.1 gives another number than it did."""
    @functools.wraps(exact_sum)
    def plain_sum(iterable: Iterable[Any], /, start: Any = 0) -> Any:
        return functools.reduce(operator.add, iterable, exact_sum((), start))
    return plain_sum


def _taking_whole_reals(randrange: Callable[..., int]) -> Callable[..., int]:
    """As in `random.randint(0, 1e6)`."""
    @functools.wraps(randrange)
    def draw(generator: random.Random, *bounds: Any, **options: Any) -> int:
        whole = (int(bound) if isinstance(bound, float) and bound.is_integer() else bound for bound in bounds)
        return randrange(generator, *whole, **options)
    return draw
