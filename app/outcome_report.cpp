#include "app/outcome_report.h"

#include "app/json_text.h"
#include "engine/debug/search/explanation.h"
#include "engine/debug/search/races.h"

#include <absl/strings/str_replace.h>

namespace flowstep {
namespace {

using nlohmann::ordered_json;
using search::Exploration;

ordered_json idsAndArguments(const std::vector<Message>& messages) {
    ordered_json list = ordered_json::array();
    for (const Message& message : messages)
        list.push_back({{"id", message.id}, {"arguments", message.arguments}});
    return list;
}

ordered_json describeOutcome(const std::vector<search::Outcome>& all, std::size_t index,
                             bool isForWindow) {
    const search::Trial& trial = all[index].shortest;
    ordered_json races = ordered_json::array();
    for (const search::Outcome& other :
         std::span(all).first(std::min(all.size(), Exploration::mostCompared)))
        races.push_back(findSwappedOps(trial.moves, other.shortest.moves));
    const std::vector<Message> sentences = explainOutcome(all, index);
    ordered_json entry{{"stdout", trial.output},
                       {"status", trial.ending->status},
                       {"schedule", toText(trial.schedule)},
                       {"error", orNull(trial.ending->error)},
                       {"count", all[index].count},
                       {"races", races},
                       {"explanation", orNull(toText(sentences))}};
    if (isForWindow)
        entry["sentences"] = idsAndArguments(sentences);
    return entry;
}

} // namespace

std::string outcomeLines(const Exploration& found) {
    std::string text;
    for (std::size_t index = 0; index < found.outcomes().size(); ++index) {
        const search::Trial& trial = found.outcomes()[index].shortest;
        const std::string explanation = toText(explainOutcome(found.outcomes(), index));
        text += fmt::format("Outcome {}.{}{}\n--schedule {}\n", index + 1,
                            explanation.empty() ? "" : " ", explanation, toText(trial.schedule));
        const std::string lines =
            trial.output.substr(0, trial.output.size() - int{trial.output.ends_with('\n')});
        if (!trial.output.empty())
            text += fmt::format("  | {}\n", absl::StrReplaceAll(lines, {{"\n", "\n  | "}}));
    }
    text += fmt::format("{} outcome(s) in {} schedule(s). {}\n", found.outcomes().size(),
                        found.trialCount(),
                        found.isComplete() ? "There are no others."
                                           : "The search is not complete, so there may be more.");
    for (const Message& doubt : found.doubts())
        text += toText(doubt) + '\n';
    return text;
}

ordered_json outcomeJson(const Exploration& found, bool isForWindow) {
    ordered_json outcomes = ordered_json::array();
    for (std::size_t index = 0; index < found.outcomes().size(); ++index)
        outcomes.push_back(describeOutcome(found.outcomes(), index, isForWindow));
    ordered_json reasons = ordered_json::array();
    for (const Message& doubt : found.doubts())
        reasons.push_back(toText(doubt));
    ordered_json report{{"complete", found.isComplete()},
                        {"schedules", found.trialCount()},
                        {"outcomes", outcomes},
                        {"reasons", reasons}};
    if (isForWindow)
        report["sentences"] = idsAndArguments(found.doubts());
    return report;
}

} // namespace flowstep
