#include "ui/export/handout.h"

#include "engine/recording/narrator.h"
#include "ui/export/handout_lesson.h"
#include "ui/export/headless_run.h"
#include "ui/findings/schedule_search.h"
#include "ui/graph/legend.h"
#include "ui/lessons/challenge.h"
#include "ui/source/saved_run.h"
#include "ui/workspace/wording.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QJsonDocument>
#include <QResource>
#include <QTextDocument>

namespace flowstep {
namespace {

QJsonObject words() {
    QJsonArray marks;
    for (const auto& [mark, meaning] : markMeanings())
        marks << QJsonArray{markName(mark), meaning};
    QJsonArray links;
    for (const auto& [kind, meaning] : linkMeanings())
        links << QJsonArray{linkName(kind), meaning};
    return {{"language", Lesson::windowLanguage()},
            {"back", Handout::tr("Back")},
            {"step", Handout::tr("Step")},
            {"slider", Handout::tr("Steps")},
            {"position", Handout::tr("step %1 of %2")},
            {"graph", Handout::tr("Graph")},
            {"console", Handout::tr("Console")},
            {"lists",
             QJsonArray{Handout::tr("Variables"), Handout::tr("Queues"), Handout::tr("Threads")}},
            {"legend", Handout::tr("Legend")},
            {"marks", marks},
            {"links", links},
            {"bookmarks", Handout::tr("Bookmarks")},
            {"page", Handout::tr("Page %1 of %2")},
            {"previous", Handout::tr("Previous")},
            {"next", Handout::tr("Next")},
            {"reveal", Handout::tr("Reveal")},
            {"again", Handout::tr("Start Over")},
            {"right", Handout::tr("You were right: %1")},
            {"wrong", Handout::tr("You said: %1")},
            {"needsApp", Handout::tr("This exercise runs new code, so it needs the Flowstep app.")},
            {"steer",
             Handout::tr("Press Step. Where the schedules differ, you choose which thread moves.")},
            {"moves", Handout::tr("%1 moves")},
            {"solved", Handout::tr("Solved.")},
            {"missed", Handout::tr("Not yet.")}};
}

QByteArray resourceText(const QString& name) {
    return QResource(":/handout/" + name).uncompressedData();
}

} // namespace

Handout::Handout(Workspace& workspace, GraphView& view) : m_workspace(workspace), m_view(view) {
    connect(&workspace, &Workspace::loaded, this, [this] {
        if (const auto* saved = qobject_cast<SavedRun*>(&m_workspace.source()))
            connect(saved, &SavedRun::rehearsalRead, this, [this](const SavedRehearsal& rehearsal) {
                for (const Bookmark& bookmark : rehearsal.bookmarks)
                    m_bookmarks << QJsonObject{{"name", qt(bookmark.name)},
                                               {"step", qint64{bookmark.step}},
                                               {"page", bookmark.page}};
            });
    });
}

/// Past the limit, a page of the lesson still gets its own step.
std::vector<StepNumber> Handout::stepsToShow(StepNumber first) const {
    const StepNumber last = std::min(m_workspace.recording().lastStep(), first + mostHandoutSteps);
    std::vector<StepNumber> steps;
    for (StepNumber step = first; step <= last; ++step)
        steps.push_back(step);
    for (const auto& page : m_runs.isEmpty() ? m_pages : QJsonArray())
        if (const StepNumber step = page.toObject()["step"].toInteger(); step > steps.back())
            steps.push_back(step);
    return steps;
}

void Handout::addRun(StepNumber first) {
    const Structure& structure = m_workspace.recording().structure();
    if (m_runs.isEmpty()) {
        m_text = structure.files.empty() ? "" : structure.files[0].text;
        m_lesson = Lesson(m_text);
        m_title = m_lesson.pages.empty()
                      ? QFileInfo(m_workspace.launch().program).completeBaseName()
                      : m_lesson.title();
        m_files = files();
        m_pages = pagesOf(m_lesson, m_workspace);
    }
    std::set<StepNumber> landmarks;
    for (const QJsonArray& list : {m_pages, m_bookmarks})
        for (const auto& entry : list)
            landmarks.insert(entry.toObject()["step"].toInteger());
    const std::vector<StepNumber> wanted = stepsToShow(first);
    QJsonArray steps;
    int picture = noId;
    for (const StepNumber step : wanted) {
        m_workspace.cursor().seek(step);
        // Each graph is drawn once, as it is in the end, so that nothing moves as it grows.
        if (const GraphId graph = m_workspace.graph();
            picture == noId || m_view.graphScene().outline().graph != graph) {
            m_workspace.cursor().seek(wanted.back());
            m_workspace.switchTo(graph, noId);
            picture = m_shared.add(pictureOf(drawHeadless(m_view)));
            m_workspace.cursor().seek(step);
        }
        if (!m_workspace.moment().state().lastStep.isQuiet || step == first ||
            step == wanted.back() || landmarks.contains(step))
            steps << stepAtCursor(picture);
    }
    QJsonArray printed;
    for (const auto& [since, piece] : structure.printed)
        if (since <= m_workspace.moment().state().events)
            printed << QJsonArray{qint64{since}, qt(piece.text)};
    QJsonArray objections; // For each page, why this run does not solve it.
    for (const Page& page : m_lesson.pages) {
        QStringList sentences;
        for (const auto& failure : judge(page, m_workspace.moment(), m_text).failures)
            sentences << failure.sentence;
        objections << (page.means == "schedule" ? sentences.join(' ') : QString());
    }
    m_runs << QJsonObject{{"steps", steps},
                          {"printed", printed},
                          {"objections", objections},
                          {"lastStep", qint64{m_workspace.recording().lastStep()}}};
}

bool Handout::hasScheduleChallenge() const {
    return m_workspace.liveRun() != nullptr &&
           std::ranges::count(m_lesson.pages, "schedule", &Page::means) > 0;
}

void Handout::addSchedules(const QStringList& schedules) {
    Launch launch = m_workspace.launch();
    for (const QString& schedule : schedules) {
        launch.schedule = schedule;
        openHeadless(m_workspace, launch);
        runHeadless(m_workspace);
        addRun(m_workspace.recording().firstStep());
    }
}

QJsonObject Handout::stepAtCursor(int picture) {
    GraphScene& scene = m_view.graphScene();
    const Moment& moment = m_workspace.moment();
    const State& state = moment.state();
    const BoxItem* focus = scene.follow(m_workspace);
    QJsonArray boxes;
    for (const BoxItem* item : scene.boxes())
        boxes << m_shared.add(lookOf(item->state()));
    QJsonArray flows;
    for (const LinkItem* link : scene.links())
        flows << QJsonArray{static_cast<int>(link->flow()), link->gradient().text};
    const NodeRef op = moment.nodeOfStep();
    const SourceLine line = moment.has(op) && moment.node(op).line.isKnown() ? moment.node(op).line
                            : state.lastStep.line.isKnown() || state.threads.empty()
                                ? state.lastStep.line
                                : state.threads[mainThreadId].now.line;
    return {{"number", qint64{state.step}},
            {"thread", m_shared.add(qt(moment.threadLabel(state.lastStep.thread)))},
            {"picture", picture},
            {"boxes", m_shared.add(boxes)},
            {"flows", m_shared.add(flows)},
            {"nodes", moment.nodeCount(m_workspace.graph())},
            {"sentence", sentenceAtCursor()},
            {"focus", qint64{std::ranges::find(scene.boxes(), focus) - scene.boxes().begin()}},
            {"file", line.file},
            {"line", line.line},
            {"events", qint64{state.events}},
            {"lists", QJsonArray{listOf(variableRows(m_workspace)), listOf(queueRows(m_workspace)),
                                 listOf(threadRows(m_workspace))}}};
}

int Handout::listOf(const std::vector<Row>& rows) {
    QJsonArray list;
    for (const Row& row : rows) {
        const QStringList slotTexts = row.queue ? row.queue->slotTexts() : row.tray.slotTexts();
        list << m_shared.add(
            QJsonArray{row.title, row.note, row.value,
                       row.showsGlance ? row.glance.text() : row.details.join("; "),
                       markName(row.mark), row.isLit, QJsonArray::fromStringList(slotTexts)});
    }
    return m_shared.add(list);
}

int Handout::sentenceAtCursor() {
    const State& state = m_workspace.moment().state();
    std::vector<Message> messages = narrate(m_workspace.moment());
    if (state.diagnosis)
        messages.insert(messages.end(), {state.diagnosis->cause, state.diagnosis->fix});
    QString html = richText(messages);
    if (state.end)
        html += " " +
                (state.end->error
                     ? qt(state.end->error->type + ": " + state.end->error->message).toHtmlEscaped()
                     : tr("The program has ended."));
    if (!m_sentences.contains(html)) {
        QTextDocument text;
        text.setHtml(html.isEmpty() ? tr("Nothing has run yet.") : html);
        m_sentences[html] = m_shared.add(blocksOf(text));
    }
    return m_sentences[html];
}

QJsonArray Handout::files() const {
    QJsonArray files;
    for (const event::FileLoaded& file : m_workspace.recording().structure().files) {
        const formats::LineSpans hidden =
            files.isEmpty() ? formats::textLinesOf(file.text) : formats::LineSpans();
        QJsonArray lines;
        for (int line = 1; const QString& text : qt(file.text).trimmed().isEmpty()
                                                     ? QStringList()
                                                     : qt(file.text).remove('\r').split('\n')) {
            if (formats::codeLineNumber(hidden, line) > 0)
                lines << QJsonArray{line, text};
            ++line;
        }
        files << QJsonObject{{"name", QFileInfo(qt(file.path)).fileName()}, {"lines", lines}};
    }
    return files;
}

QByteArray Handout::page(const QList<Link>& links) const {
    QJsonArray navigation;
    for (const auto& [text, address] : links)
        navigation << QJsonArray{text, address};
    return webPage("page", {{"title", m_title},
                            {"words", words()},
                            {"navigation", navigation},
                            {"files", m_files},
                            {"pages", m_pages},
                            {"bookmarks", m_bookmarks},
                            {"shared", m_shared.all()},
                            {"runs", m_runs}});
}

QStringList schedulesOf(const Workspace& workspace) {
    constexpr qsizetype mostSchedules = 12;
    ScheduleSearch search;
    bool isFinished = false;
    QObject::connect(&search, &ScheduleSearch::finished, [&] { isFinished = true; });
    search.start(workspace.workerExecutable(), workspace.launch());
    waitUntil([&] { return isFinished; });
    if (search.outcomes().isEmpty())
        printComplaint(search.summary(), 0);
    QStringList schedules;
    for (const ScheduleSearch::Outcome& outcome : search.outcomes().mid(0, mostSchedules))
        schedules << outcome.schedule;
    return schedules;
}

QByteArray webPage(const QString& name, const QJsonObject& data) {
    QByteArray script = resourceText("elements.js");
    if (name == "page")
        script += resourceText("graph.js") + resourceText("lesson.js");
    script += resourceText(name + ".js");
    // The data goes in last, and as it has no "<", it cannot end its element.
    return resourceText(name + ".html")
        .replace("@hash", QCryptographicHash::hash(script, QCryptographicHash::Sha256).toBase64())
        .replace("@style", resourceText("page.css"))
        .replace("@script", script)
        .replace("@data",
                 QJsonDocument(data).toJson(QJsonDocument::Compact).replace('<', "\\u003c"));
}

} // namespace flowstep
