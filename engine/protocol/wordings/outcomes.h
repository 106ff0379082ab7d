#pragma once

#include "engine/protocol/wordings/wording.h"

namespace flowstep {

inline constexpr Wording outcomeWordings[] = {
    // How an outcome of the search differs from another.
    {"outcome.deadlock", "It ends in a deadlock ({0})."},
    {"outcome.ends_well", "It ends without an error."},
    {"outcome.fails", "It fails with {0}."},
    {"outcome.prints", "It prints “{0}” where outcome {1} prints “{2}”."},
    {"outcome.prints_less", "It ends before “{0}”, which outcome {1} prints."},
    {"outcome.prints_more", "It goes on to print “{0}”, which outcome {1} does not."},
    {"outcome.stuck", "It is probably stuck ({0})."},

    // Why: who comes first, who second, and what they share.
    {"race.changes_first", "Here {0} changes {2} before {1} does."},
    {"race.comes_first", "Here {0} comes before {1}."},
    {"race.locks_first", "Here {0} asks for a lock before {1} does."},
    {"race.prints_first", "Here {0} prints before {1} does."},
    {"race.reads_first", "Here {0} reads {2} before {1} changes it."},
    {"race.writes_first", "Here {0} changes {2} before {1} reads it."},

    // Why a search is not complete.
    {"doubt.clock", "The program reads the clock, so it may do other things at another speed."},
    {"doubt.crash", "The process of one schedule crashed or was killed."},
    {"doubt.long", "One schedule was too long to keep all its moves or its output."},
    {"doubt.no_overlay",
     "The program changes a file or starts a child process, and the search stopped before it did. "
     "Each schedule would need a private copy of your files, but this system allows no overlay in "
     "a "
     "user namespace. See “Side effects” in the manual."},
    {"doubt.outside",
     "A child process or a long call went on beside the program's threads, and its "
     "speed is no part of a schedule."},
    {"doubt.randomness",
     "The program draws random numbers that it has not seeded, so another seed may give others."},
    {"doubt.read_only", "The program wrote to a folder of which no private copy could be made, and "
                        "so got an error that a run would not give."},
    {"doubt.repeats", "The program did not do the same each time under the same schedule."},
    {"doubt.stuck", "In one schedule the program was probably stuck, but might have gone on."},
    {"doubt.timing", "A sleep or a timeout ended while another thread was working, so the order "
                     "depends on the machine's speed."},
    {"doubt.unfinished", "The search ended before it had tried every order."},
    {"doubt.unguarded", "The search stopped, as it could not keep your files safe: {0}"},
};

} // namespace flowstep
