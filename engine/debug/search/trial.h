#pragma once

#include "engine/debug/search/move.h"
#include "engine/protocol/message.h"
#include "engine/protocol/schedule.h"

#include <functional>
#include <memory>
#include <optional>

namespace flowstep {

class Runtime;

namespace search {

class SearchDirector;

/// A move whose every sequel another trial covers, until a move that conflicts with it is made.
struct Sleeper {
    int id = 0;
    std::shared_ptr<const Footprint> footprint;
};

void wakeSleepers(std::vector<Sleeper>& sleepers, const Footprint& made);

/// What one trial is to do: make these moves first, or else follow a sample's detours.
struct Assignment {
    std::vector<int> opening;
    std::vector<Sleeper> sleepers; ///< Before the last move of the opening.
    std::optional<Schedule> sample;
};

struct Ending {
    enum class Kind : std::uint8_t { Exit, Deadlock, Stuck };

    int status = 0;
    std::string error; ///< The uncaught exception, or the code of the hang.
    Kind kind = Kind::Exit;

    using Fields =
        FieldList<Field<1, &Ending::status>, Field<2, &Ending::error>, Field<3, &Ending::kind>>;
};

/// What came of one schedule.
struct Trial {
    std::optional<Ending> ending; ///< None if it was given up.
    std::string output;
    Schedule schedule;
    std::int64_t choiceCount = 0;
    bool isExact = false; ///< Its races are all that there are.
    std::vector<Move> moves;
    std::vector<Race> races;
    std::vector<Message> doubts; ///< Why a search that has this trial is not complete.
    std::vector<std::string> threadLabels;
    std::vector<std::string> fileNames;

    using Fields =
        FieldList<Field<1, &Trial::ending>, Field<2, &Trial::output>, Field<3, &Trial::schedule>,
                  Field<4, &Trial::choiceCount>, Field<5, &Trial::isExact>, Field<6, &Trial::moves>,
                  Field<7, &Trial::races>, Field<8, &Trial::doubts>, Field<9, &Trial::threadLabels>,
                  Field<10, &Trial::fileNames>>;
};

std::string pack(const Trial& trial);
/// Bytes that are no whole trial give one that is not exact.
Trial unpack(std::string_view bytes);

/// Has a program carry out an assignment.
class TrialRunner {
public:
    /// `giveUp` must not return. It is called where going on would show nothing new, or where the
    /// program does not repeat what it did in the trial that the opening came from.
    TrialRunner(SearchDirector& director, Assignment assignment, std::function<void()> giveUp);

    Trial finish(std::optional<Ending> ending);

private:
    int pick(const std::vector<int>& ids);

    SearchDirector& m_director;
    Assignment m_assignment;
    std::function<void()> m_giveUp;
    std::size_t m_place = 1; ///< The main thread's first stretch is no choice.
};

} // namespace search
} // namespace flowstep
