#include "ui/lessons/challenge.h"

#include "ui/theme/theme.h"

#include <QRegularExpression>

namespace flowstep {
namespace {

/// With no comments and no blank lines, which anyone may change.
QStringList codeOf(std::string_view program) {
    const QRegularExpression noise(R"(^\x{FEFF}|\s*(#[^"']*|^\s*#.*)?$)");
    QStringList lines = qt(program).split('\n');
    for (QString& line : lines)
        line.remove(noise);
    lines.removeAll(QString());
    return lines;
}

/// Why the result does not count, if it does not.
QString unfairness(const Page& challenge, const Structure& run, std::string_view original) {
    const QStringList before = codeOf(original);
    const QStringList after = codeOf(run.files[0].text);
    const QString& means = challenge.means;
    if (!means.isEmpty() && means != "edit" && before != after)
        return Lesson::tr("The program must stay as it was.");
    const auto touchesValues = [](const event::Chosen& choice) {
        return !isSteering(choice.order.kind);
    };
    if (!means.isEmpty() && means != "hand" && std::ranges::any_of(run.choices, touchesValues))
        return Lesson::tr("Nothing may be run or changed by hand.");
    if (!challenge.mostChanges)
        return {};
    int changes = 0;
    for (qsizetype line = 0; line < std::min(before.size(), after.size()); ++line)
        changes += int{before[line] != after[line]};
    return before.size() == after.size() && changes <= *challenge.mostChanges
               ? QString()
               : Lesson::tr("Lines that may be changed: %1. None may be added or removed.")
                     .arg(*challenge.mostChanges);
}

} // namespace

Judgement judge(const Page& challenge, const Moment& moment, std::string_view original) {
    const State& state = moment.state();
    const Structure& structure = moment.structure();
    const bool isOver = state.end || (state.diagnosis && state.diagnosis->isCertain);
    if (structure.files.empty() || (!isOver && challenge.means != "hand"))
        return {};
    Judgement judgement;
    if (state.end && state.end->error)
        judgement.failures.push_back(
            {{}, Lesson::tr("The program has failed with %1.").arg(qt(state.end->error->type))});
    const ClaimChecker checker(moment, 0);
    const std::vector<Claim> claims = claimsIn(challenge.text + "\n\n" + challenge.answer);
    for (const Claim& claim : claims)
        if (!checker.confirms(claim))
            judgement.failures.push_back({claim.address(), checker.objection(claim)});
    if (claims.empty() || !judgement.failures.empty()) {
        const bool hasTried = challenge.means == "edit"
                                  ? structure.files[0].text != original
                                  : challenge.means != "hand" && !structure.choices.empty();
        judgement.verdict = hasTried ? Verdict::Missed : Verdict::Open;
        return judgement;
    }
    const QString objection = unfairness(challenge, structure, original);
    if (objection.isEmpty())
        return {Verdict::Solved};
    return {Verdict::ByOtherMeans, {{{}, objection}}};
}

} // namespace flowstep
