"""All that translated code calls in the place of an operator or a statement."""
from flowstep_host.python2.arithmetic import DividedOwner, divide, divide_in_place
from flowstep_host.python2.comparisons import at_least, at_most, equal, greater, is_in, is_not_in, less, unequal
from flowstep_host.python2.objects import adapt_class, attribute
from flowstep_host.python2.texts import converter, modulo, print_items, print_line

__all__ = ["DividedOwner", "adapt_class", "at_least", "at_most", "attribute", "converter", "divide",
           "divide_in_place", "equal", "greater", "is_in", "is_not_in", "less", "modulo", "print_items",
           "print_line", "unequal"]
