#include "ui/explore/view_settings.h"
#include "ui/files/settings_key.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QSettings>

namespace flowstep {

ViewSettings::ViewSettings(Workspace& workspace, GraphView& view, QSettings& settings)
    : m_workspace(workspace), m_view(view), m_settings(settings) {
    m_pause.setSingleShot(true);
    m_pause.setInterval(1000);
    connect(&m_pause, &QTimer::timeout, this, &ViewSettings::store);
    for (const auto signal : {&GraphView::rearranged, &GraphView::redrawn})
        connect(&view, signal, this, &ViewSettings::note);
    connect(&view, &GraphView::moved, this, &ViewSettings::note);
    connect(&workspace, &Workspace::loaded, this, &ViewSettings::recall);
}

void ViewSettings::note() {
    if (m_view.graphScene().boxes().empty() ||
        m_view.graphScene().outline().graph != m_workspace.graph())
        return;
    m_unstored.emplace(m_view.arrangement(), m_workspace.viewOptions());
    // A place in an excerpt is no place in the whole graph, and a program's graph starts empty.
    const Highlight* highlight = m_workspace.highlight();
    if (!m_workspace.source().isGraphFile() || (highlight && highlight->isolates) ||
        m_workspace.viewOptions().showsControlOnly)
        m_unstored->first.camera.reset();
    m_pause.start();
}

void ViewSettings::store() {
    if (!m_unstored)
        return;
    const auto [arrangement, viewOptions] = *std::exchange(m_unstored, {});
    if (const QString view = viewText(arrangement, viewOptions); view.isEmpty())
        m_settings.remove(m_key);
    else
        m_settings.setValue(m_key, view);
}

void ViewSettings::recall() {
    store();
    m_key = settingsKey("views", m_workspace.launch().program);
    applyViewText(m_settings.value(m_key).toString(), m_view, m_workspace);
}

QString viewText(const GraphView::Arrangement& arrangement, const ViewOptions& viewOptions) {
    QJsonObject view;
    QJsonObject folds;
    QJsonObject dragOffsets;
    for (const auto& [path, isOpen] : arrangement.folds)
        folds[qt(path)] = isOpen;
    for (const auto& [path, shift] : arrangement.dragOffsets)
        dragOffsets[qt(path)] = QJsonArray{shift.x(), shift.y()};
    if (!folds.isEmpty())
        view["folds"] = folds;
    if (!dragOffsets.isEmpty())
        view["dragged"] = dragOffsets;
    if (const auto& camera = arrangement.camera)
        view["camera"] = QJsonArray{camera->zoom, camera->centre.x(), camera->centre.y()};
    if (viewOptions.isAcross)
        view["across"] = true;
    if (viewOptions.colouring != Colouring::None && viewOptions.colouring <= Colouring::Device)
        view["colouring"] = static_cast<int>(viewOptions.colouring);
    return view.isEmpty() ? QString()
                          : QString::fromUtf8(QJsonDocument(view).toJson(QJsonDocument::Compact));
}

void applyViewText(const QString& text, GraphView& graph, Workspace& workspace) {
    const QJsonObject view = QJsonDocument::fromJson(text.toUtf8()).object();
    GraphView::Arrangement arrangement;
    const QJsonObject folds = view["folds"].toObject();
    for (auto fold = folds.begin(); fold != folds.end(); ++fold)
        arrangement.folds[fold.key().toStdString()] = fold->toBool();
    const QJsonObject dragOffsets = view["dragged"].toObject();
    for (auto nudge = dragOffsets.begin(); nudge != dragOffsets.end(); ++nudge)
        arrangement.dragOffsets[nudge.key().toStdString()] = {nudge->toArray().at(0).toDouble(),
                                                              nudge->toArray().at(1).toDouble()};
    if (const QJsonArray camera = view["camera"].toArray(); camera.size() == 3)
        arrangement.camera = {camera[0].toDouble(), {camera[1].toDouble(), camera[2].toDouble()}};
    graph.arrange(std::move(arrangement));
    workspace.setViewOption(&ViewOptions::isAcross, view["across"].toBool());
    workspace.setViewOption(&ViewOptions::colouring, static_cast<Colouring>(std::clamp(
                                                         view["colouring"].toInt(), 0,
                                                         static_cast<int>(Colouring::Device))));
}

} // namespace flowstep
