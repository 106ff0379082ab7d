#pragma once

#include "ui/lessons/claims.h"
#include "ui/lessons/lesson.h"

namespace flowstep {

enum class Verdict : std::uint8_t { Open, Solved, Missed, ByOtherMeans };

struct Judgement {
    struct Failure {
        QString claim; ///< Such as "value:x". Empty if the run has failed for another reason.
        QString sentence;
    };

    Verdict verdict = Verdict::Open;
    std::vector<Failure> failures;
};

/// Holds a run against a challenge that was set in the program `original`.
Judgement judge(const Page& challenge, const Moment& moment, std::string_view original);

} // namespace flowstep
