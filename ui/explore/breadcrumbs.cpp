#include "ui/explore/breadcrumbs.h"

namespace flowstep {

Breadcrumbs::Breadcrumbs(Workspace& workspace, GraphView& view)
    : m_workspace(workspace), m_view(view) {
    setAccessibleName(tr("Breadcrumbs"));
    setTextFormat(Qt::RichText);
    setIndent(6);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    connect(this, &QLabel::linkActivated, this, &Breadcrumbs::follow);
    connect(&view, &GraphView::redrawn, this, &Breadcrumbs::refresh);
    connect(&view, &GraphView::moved, this, &Breadcrumbs::refresh);
    workspace.onFlush(this, Change::Theme, [this] { setFont(m_workspace.theme().font(0.93)); });
}

const BoxItem* Breadcrumbs::innermost() const {
    const GraphScene& scene = m_view.graphScene();
    const Selection& selection = m_workspace.selection();
    if (selection.kind == Selection::Kind::Scope)
        return scene.boxNamed(selection.scope);
    if (selection.kind == Selection::Kind::Node)
        return scene.boxOf(selection.node);
    const BoxItem* item = scene.boxAt(m_view.seenArea().center());
    if (item && !item->box().isOpen)
        return item->box().parent > 0 ? scene.boxes()[item->box().parent - 1] : nullptr;
    return item;
}

void Breadcrumbs::refresh() {
    const GraphScene& scene = m_view.graphScene();
    const QFontMetrics metrics = fontMetrics();
    const QString separator = QStringLiteral(" › ");
    const auto linkTo = [](int box, const QString& label) {
        return QStringLiteral("<a style='text-decoration:none' href='%1'>").arg(box) +
               label.toHtmlEscaped() + "</a>";
    };
    const QString root = tr("Graph");
    int room =
        width() - metrics.horizontalAdvance(root + separator + "…" + separator) - 2 * indent();
    const auto around = [&](const BoxItem& item) {
        return item.box().parent > 0 ? scene.boxes()[item.box().parent - 1] : nullptr;
    };
    QStringList crumbs;
    for (const BoxItem* item = innermost(); item;) {
        const QString label =
            metrics.elidedText(printable(qt(item->box().label)), Qt::ElideMiddle,
                               std::min(m_workspace.theme().em(14), std::max(room, 0)));
        room -= metrics.horizontalAdvance(label + separator);
        if (room < 0 && !crumbs.isEmpty()) {
            crumbs.prepend("…");
            break;
        }
        crumbs.prepend(
            linkTo(static_cast<int>(&item->box() - scene.outline().boxes.data()), label));
        // A layer has the name of the scope that begins it, and once is enough.
        const std::string& name = item->box().label;
        item = around(*item);
        if (item && item->box().isGroup && item->box().label == name)
            item = around(*item);
    }
    crumbs.prepend(linkTo(0, root));
    setText(crumbs.join(separator));
}

void Breadcrumbs::follow(const QString& address) {
    const int box = address.toInt();
    if (box > 0)
        return m_workspace.reveal(m_view.selectionOf(m_view.graphScene().outline().boxes.at(box)));
    m_workspace.select({});
    m_view.fitAll();
}

} // namespace flowstep
