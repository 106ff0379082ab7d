#pragma once

#include "engine/protocol/message.h"
#include "engine/protocol/wordings/failures.h"
#include "engine/protocol/wordings/findings.h"
#include "engine/protocol/wordings/hangs.h"
#include "engine/protocol/wordings/outcomes.h"
#include "engine/protocol/wordings/sketches.h"
#include "engine/protocol/wordings/steps.h"
#include "engine/protocol/wordings/training.h"

#include <algorithm>
#include <optional>
#include <span>
#include <stdexcept>

// The catalogue has the English of every sentence that the engine says. Recordings store the ids,
// so an id that has been released keeps its meaning and its blanks.
namespace flowstep {

/// Explains a node that calls a function, and so has no op in the registry.
inline constexpr std::string_view callExplanation =
    "Calls a function, whose body is drawn beside it, and gives its results.";
inline constexpr std::string_view branchExplanation =
    "Runs one of several functions, which are drawn beside it, and gives that one's results.";
inline constexpr std::string_view loopExplanation =
    "Runs its body while its condition holds, and gives the last values. Both are drawn beside it.";

inline constexpr std::span<const Wording> catalogueParts[] = {
    stepWordings,     hangWordings,    findingWordings, failureWordings,
    trainingWordings, outcomeWordings, sketchWordings};

constexpr std::optional<Wording> findWording(std::string_view id) {
    for (const auto part : catalogueParts)
        for (const Wording& wording : part)
            if (wording.id == id)
                return wording;
    return std::nullopt;
}

/// One more than the highest blank, which has a single digit.
constexpr std::size_t argumentsNeededBy(std::string_view english) {
    std::size_t count = 0;
    for (std::size_t index = 1; index < english.size(); ++index)
        if (english[index - 1] == '{')
            count = std::max<std::size_t>(count, english[index] - '0' + 1);
    return count;
}

/// An id in the source code. It compiles only if the catalogue has it, and `ArgumentCount`
/// arguments are enough to fill its blanks.
template <std::size_t ArgumentCount>
struct MessageId {
    consteval MessageId(const char* id) : text(id) {
        const std::optional<Wording> wording = findWording(id);
        if (!wording)
            throw std::logic_error("The catalogue has no such id.");
        if (argumentsNeededBy(wording->english) > ArgumentCount)
            throw std::logic_error("The wording needs more arguments.");
    }

    const char* text;
};

/// Makes a message, as in `makeMessage("op.dead", name)`. The arguments are texts or integers.
template <class... Arguments>
Message makeMessage(MessageId<sizeof...(Arguments)> id, const Arguments&... arguments) {
    [[maybe_unused]] const auto textOf = []<class T>(const T& argument) {
        if constexpr (std::is_integral_v<T>)
            return std::to_string(argument);
        else
            return std::string(argument);
    };
    return {id.text, {textOf(arguments)...}};
}

} // namespace flowstep
