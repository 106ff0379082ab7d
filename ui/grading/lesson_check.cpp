#include "ui/grading/lesson_check.h"

#include "ui/export/headless_run.h"
#include "ui/lessons/claims.h"
#include "ui/lessons/page_steps.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace flowstep {
namespace {

class LessonCheck {
public:
    explicit LessonCheck(const std::string& text) : m_lines(qt(text).split('\n')) {}

    /// A notebook's metadata is there for other tools too.
    void checkSettings(const formats::Cell& cell, const QStringList& earlierIds, bool isNotebook) {
        for (const QString& setting : settingsNotUnderstood(cell, earlierIds))
            add("unknown_setting", cell.firstLine, setting + " is not understood here.",
                "Give it one of the values that \"Writing lessons\" in the manual lists.");
        for (const auto& [name, value] : cell.settings)
            if (!isSettingName(name) && !isNotebook)
                add("unknown_setting", cell.firstLine, "There is no setting " + qt(name) + ".",
                    "Use one of the settings that \"Writing lessons\" in the manual lists.");
    }

    void checkKinds(const Page& page) {
        for (const Claim& claim : unknownClaimsIn(wholeText(page)))
            add("unknown_claim", lineOf(claim, page),
                "There is no kind of claim " + claim.kind + ".",
                "Use one of the kinds that \"Writing lessons\" in the manual lists.");
    }

    void checkUntil(const Page& page, const Recording& recording) {
        if (!page.until || recording.firstStep() > 0)
            return;
        Recording::Sighting found;
        while (found.breakpoint == noId && found.step < recording.lastStep())
            found = recording.findHit(found.step, false, {&*page.until, 1});
        if (found.breakpoint == noId)
            add("wrong_claim", page.line, "What until waits for never happens.",
                "Correct the kind, the name or the condition that it gives.");
    }

    void checkClaims(const Page& page, const ClaimChecker& checker) {
        for (const Claim& claim : claimsIn(page.text + "\n\n" + page.answer))
            if (!checker.confirms(claim))
                add("wrong_claim", lineOf(claim, page),
                    claim.address() + ": " + checker.objection(claim),
                    "Correct the claim, or the code that it is about.");
        if (page.role == Role::Predict &&
            std::ranges::none_of(page.choices,
                                 std::bind_front(&ClaimChecker::confirmsAllOf, &checker)))
            add("wrong_claim", page.textLine, "No choice of this prediction is right.",
                "Give one of them a claim that holds.");
    }

    static QString wholeText(const Page& page) {
        return page.text + "\n\n" + page.choices.join("\n\n") + "\n\n" + page.answer;
    }

    QByteArray json() const {
        QJsonArray entries;
        for (const auto& [key, entry] : m_faults)
            entries << entry;
        return QJsonDocument(entries).toJson();
    }

private:
    /// The line that has both its text and its address, or else only that.
    int lineOf(const Claim& claim, const Page& page) const {
        for (const QString& wanted :
             {claim.stated + "](" + claim.address(), "](" + claim.address()})
            for (int line = page.textLine; line < m_lines.size() && !m_lines[line].contains("# %%");
                 ++line)
                if (m_lines[line].contains(wanted))
                    return line + 1;
        return page.textLine;
    }

    void add(const char* code, int line, const QString& message, const QString& fix) {
        m_faults[{line, message}] = {
            {"code", code}, {"message", message}, {"fix", fix}, {"line", line}};
    }

    QStringList m_lines;
    std::map<std::pair<int, QString>, QJsonObject> m_faults;
};

} // namespace

int checkLesson(const QString& workerExecutable, Launch launch, double patience) {
    Workspace workspace(workerExecutable, Recording::defaultBudget);
    launch.keepsValues = false;
    launch.patience = patience;
    launch.takePins(true);
    openHeadless(workspace, launch);
    const Recording& recording = workspace.recording();
    const std::string text =
        recording.structure().files.empty() ? "" : recording.structure().files[0].text;
    LessonCheck check(text);
    QStringList ids;
    std::set<QString> languages{"en"};
    for (formats::Cell& cell : formats::cellsOf(text)) {
        if (!cell.isMarkdown)
            continue;
        check.checkSettings(cell, ids, launch.program.endsWith(".ipynb"));
        ids << qt(cell.settings["id"]);
        languages.insert(qt(cell.settings["lang"]).left(2));
    }
    bool hasRun = false;
    for (const QString& language : languages) {
        const Lesson lesson(text, language);
        PageSteps steps;
        for (int index = 0; index < std::ssize(lesson.pages); ++index) {
            const Page& page = lesson.pages[index];
            check.checkKinds(page);
            if (page.isExercise() ||
                (!page.until && claimsIn(LessonCheck::wholeText(page)).empty()))
                continue;
            if (!std::exchange(hasRun, true))
                runHeadless(workspace);
            check.checkUntil(page, recording);
            steps.update(lesson, recording, true);
            const Moment moment = recording.momentAt(steps.of(index).value_or(0));
            check.checkClaims(page, ClaimChecker(moment, steps.startOf(index, recording)));
        }
    }
    return printReport(check.json());
}

} // namespace flowstep
