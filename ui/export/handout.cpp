#include "ui/export/handout.h"

#include "engine/recording/narrator.h"
#include "ui/lessons/claims.h"
#include "ui/lessons/page_steps.h"
#include "ui/state/row.h"
#include "ui/workspace/wording.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTextDocument>

namespace flowstep {
namespace {

/// Gathers what the page's script reads. Most of a step is as it was in the last, so each distinct
/// piece is stored once, and named by its place.
class Handout {
    Q_DECLARE_TR_FUNCTIONS(Handout)

public:
    explicit Handout(const Workspace& workspace) : m_workspace(workspace) {
        const Structure& structure = workspace.moment().structure();
        if (!structure.files.empty())
            m_lesson = Lesson(structure.files[0].text);
        m_pageSteps.update(m_lesson, workspace.recording(), true);
    }

    int addPicture(const GraphScene& scene) {
        QJsonArray boxes;
        for (const BoxItem* item : scene.boxes()) {
            const QRectF frame = item->frame();
            const QStringList kinds{"op", "variable", "queue", "scope"};
            boxes << QJsonObject{
                {"frame", QJsonArray{frame.x(), frame.y(), frame.width(), frame.height()}},
                {"title", item->face().title},
                {"subtitle", item->face().subtitle},
                {"kind", item->box().isOpen ? "open" : kinds[static_cast<int>(item->box().kind)]},
                {"node", firstNodeOf(scene.outline(), item->box())}};
        }
        QJsonArray links;
        for (std::size_t index = 0; index < scene.links().size(); ++index) {
            const Link& link = scene.outline().links[index];
            const QPainterPath& drawn = scene.links()[index]->path();
            const QPolygonF way = drawn.isEmpty()
                                      ? QPolygonF({scene.boxes()[link.from - 1]->frame().center(),
                                                   scene.boxes()[link.to - 1]->frame().center()})
                                      : drawn.toSubpathPolygons().value(0);
            QStringList points;
            for (const QPointF point : way)
                points
                    << QStringLiteral("%1,%2").arg(point.x(), 0, 'f', 1).arg(point.y(), 0, 'f', 1);
            links << QJsonObject{{"points", points.join(' ')},
                                 {"node", std::max(link.consumer, link.source.node)},
                                 {"isStub", drawn.isEmpty()},
                                 {"kind", QStringList{"data", "control", "write", "item",
                                                      "handle"}[static_cast<int>(link.kind)]}};
        }
        const QRectF extent = scene.extent();
        return shared(QJsonObject{
            {"extent", QJsonArray{extent.x(), extent.y(), extent.width(), extent.height()}},
            {"boxes", boxes},
            {"links", links}});
    }

    void addStep(GraphScene& scene, int picture) {
        const Moment& moment = m_workspace.moment();
        const State& state = moment.state();
        const BoxItem* focus = scene.follow(m_workspace);
        QJsonArray boxes;
        for (const BoxItem* item : scene.boxes())
            boxes << lookOf(item->state());
        QString flows;
        for (const LinkItem* link : scene.links())
            flows += QString::number(static_cast<int>(link->flow()));
        const SourceLine line = state.lastStep.line.isKnown() || state.threads.empty()
                                    ? state.lastStep.line
                                    : state.threads[mainThreadId].now.line;
        m_steps << QJsonObject{
            {"number", qint64{state.step}},
            {"picture", picture},
            {"boxes", shared(boxes)},
            {"flows", shared(flows)},
            {"nodes", moment.nodeCount(m_workspace.graph())},
            {"sentence", shared(sentence())},
            {"focus", qint64{std::ranges::find(scene.boxes(), focus) - scene.boxes().begin()}},
            {"file", line.file},
            {"line", line.line},
            {"events", qint64{state.events}},
            {"page", shared(page())},
            {"lists", QJsonArray{listOf(variableRows(m_workspace)), listOf(queueRows(m_workspace)),
                                 listOf(threadRows(m_workspace))}}};
    }

    QByteArray json() const {
        const Structure& structure = m_workspace.moment().structure();
        QJsonArray files;
        for (const event::FileLoaded& file : structure.files) {
            QJsonArray hidden;
            for (const auto& [first, last] :
                 files.isEmpty() ? m_lesson.textLines : decltype(m_lesson.textLines)())
                hidden << QJsonArray{first, last};
            files << QJsonObject{{"name", QFileInfo(qt(file.path)).fileName()},
                                 {"text", qt(file.text)},
                                 {"hidden", hidden}};
        }
        QJsonArray printed;
        for (const auto& [since, piece] : structure.printed)
            if (since <= m_workspace.moment().state().events)
                printed << QJsonArray{qint64{since}, qt(piece.text)};
        const QJsonObject words{
            {"language", Lesson::windowLanguage()},
            {"back", tr("Back")},
            {"step", tr("Step")},
            {"slider", tr("Steps")},
            {"position", tr("step %1 of %2")},
            {"graph", tr("Graph")},
            {"console", tr("Console")},
            {"lists", QJsonArray{tr("Variables"), tr("Queues"), tr("Threads")}}};
        return QJsonDocument(
                   QJsonObject{
                       {"title", QFileInfo(m_workspace.launch().program).completeBaseName()},
                       {"lastStep", qint64{m_workspace.recording().lastStep()}},
                       {"words", words},
                       {"files", files},
                       {"printed", printed},
                       {"shared", m_shared},
                       {"steps", m_steps}})
            .toJson(QJsonDocument::Compact);
    }

private:
    /// The box appears when that is built.
    static NodeId firstNodeOf(const Outline& outline, const Box& box) {
        NodeId first = box.node != noId      ? box.node
                       : box.members.empty() ? std::numeric_limits<NodeId>::max()
                                             : std::ranges::min(box.members);
        for (const int child : box.children)
            first = std::min(first, firstNodeOf(outline, outline.boxes[child]));
        return first;
    }

    int shared(const QJsonValue& value) {
        const QByteArray key = QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact);
        if (!m_places.contains(key)) {
            m_places[key] = static_cast<int>(m_shared.size());
            m_shared << value;
        }
        return m_places[key];
    }

    static QString markName(Mark mark) {
        const QMap<Mark, QString> names{{Mark::Waiting, "waiting"}, {Mark::Ready, "ready"},
                                        {Mark::Fired, "fired"},     {Mark::Done, "done"},
                                        {Mark::Blocked, "blocked"}, {Mark::Woken, "woken"},
                                        {Mark::Dead, "dead"},       {Mark::Failed, "failed"}};
        return names.value(mark);
    }

    int lookOf(const BoxState& state) {
        const QString value = state.queue            ? "[" + state.queue->itemsText() + "]"
                              : state.need.isEmpty() ? state.value.text()
                                                     : state.need;
        return shared(QJsonArray{markName(state.mark),
                                 state.isLit       ? "lit"
                                 : state.isOutside ? "outside"
                                                   : "",
                                 value});
    }

    int listOf(const std::vector<Row>& rows) {
        QJsonArray list;
        for (const Row& row : rows)
            list << shared(
                QJsonArray{row.title, row.note, row.value,
                           row.queue ? "[" + row.queue->itemsText() + "]" : row.details.join("; "),
                           markName(row.mark), row.isLit});
        return shared(list);
    }

    QString sentence() const {
        const State& state = m_workspace.moment().state();
        QStringList sentences;
        for (const Message& message : narrate(m_workspace.moment()))
            sentences << plainText(message);
        if (state.diagnosis)
            sentences << plainText(state.diagnosis->cause) << plainText(state.diagnosis->fix);
        if (state.end)
            sentences << (state.end->error
                              ? qt(state.end->error->type + ": " + state.end->error->message)
                              : tr("The program has ended."));
        return sentences.isEmpty() ? tr("Nothing has run yet.") : sentences.join(' ');
    }

    /// The pages that are about this step or, if there is none, the next.
    QJsonArray page() const {
        QJsonArray texts;
        const StepNumber step = m_workspace.moment().state().step;
        const int first = m_lesson.pages.empty() ? 0 : m_pageSteps.pageAt(step, m_lesson);
        for (int index = first;
             index < m_lesson.pages.size() && (index == first || m_pageSteps.of(index) == step);
             ++index) {
            const Page& page = m_lesson.pages[index];
            if (page.isExercise())
                continue;
            QTextDocument text;
            readMarkdown(text, page.text + "\n\n" +
                                   (m_pageSteps.of(index) == step ? page.answer : QString()));
            texts << QJsonArray::fromStringList(text.toPlainText().split('\n'));
        }
        return texts;
    }

    const Workspace& m_workspace;
    Lesson m_lesson;
    PageSteps m_pageSteps;
    QJsonArray m_shared;
    QHash<QByteArray, int> m_places;
    QJsonArray m_steps;
};

QByteArray resourceText(const char* name) {
    QFile file(QStringLiteral(":/handout/") + name);
    file.open(QIODevice::ReadOnly);
    return file.readAll();
}

} // namespace

QByteArray handoutOf(Workspace& workspace, StepNumber first,
                     const std::function<GraphScene&()>& draw) {
    const StepNumber last = std::min(workspace.recording().lastStep(), first + mostHandoutSteps);
    Handout handout(workspace);
    GraphScene* scene = nullptr;
    int picture = 0;
    for (StepNumber step = first; step <= last; ++step) {
        workspace.cursor().seek(step);
        // Each graph is drawn once, as it is in the end, so that nothing moves as it grows.
        if (const GraphId graph = workspace.graph();
            scene == nullptr || scene->outline().graph != graph) {
            workspace.cursor().seek(last);
            workspace.switchTo(graph, noId);
            scene = &draw();
            picture = handout.addPicture(*scene);
            workspace.cursor().seek(step);
        }
        if (!workspace.moment().state().lastStep.isQuiet || step == first || step == last)
            handout.addStep(*scene, picture);
    }
    // Only our own script may run, and nothing may be fetched. The data goes in last, and as it has
    // no "<", it cannot end its element.
    const QByteArray script = resourceText("page.js");
    return resourceText("page.html")
        .replace("@hash", QCryptographicHash::hash(script, QCryptographicHash::Sha256).toBase64())
        .replace("@style", resourceText("page.css"))
        .replace("@script", script)
        .replace("@data", handout.json().replace('<', "\\u003c"));
}

} // namespace flowstep
