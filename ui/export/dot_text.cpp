#include "ui/export/dot_text.h"

namespace flowstep {
namespace {

/// In a label, Graphviz reads both backslashes and HTML's entities.
QString escaped(const QString& text) {
    return printable(text).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
}

QString nodeLine(int index, const BoxItem& item) {
    const BoxFace& face = item.face();
    const BoxKind kind = item.box().kind;
    QString line =
        QStringLiteral("b%1 [label=\"%2\\n%3\" tooltip=\"%4\"")
            .arg(QString::number(index), escaped((face.title + " " + face.repeats).trimmed()),
                 escaped(face.subtitle) +
                     (face.detail.isEmpty() ? "" : "\\n" + escaped(face.detail)),
                 escaped(qt(item.box().path)));
    if (kind != BoxKind::Op)
        line += kind == BoxKind::Scope      ? " shape=box3d"
                : kind == BoxKind::Variable ? " shape=cylinder"
                                            : " shape=component";
    if (!face.shares.empty())
        line +=
            " style=filled fillcolor=\"" + Theme().mixed(face.shares[0].colour, 0.4).name() + '"';
    return line + "]\n";
}

QString styleOf(LinkKind kind) {
    switch (kind) {
    case LinkKind::Control:
        return "style=dashed arrowhead=empty";
    case LinkKind::Write:
        return "color=\"black:white:black\" arrowhead=diamond";
    case LinkKind::Item:
        return "penwidth=2.5";
    case LinkKind::Handle:
        return "style=dotted";
    default:
        return "style=solid";
    }
}

} // namespace

QString dotText(const GraphScene& scene) {
    const Outline& outline = scene.outline();
    QString text = QStringLiteral("digraph {\nrankdir=%1\nnode [shape=box]\n")
                       .arg(scene.isAcross() ? "LR" : "TB");
    // `noId` stands for the end of a cluster.
    std::vector<int> pending(outline.boxes[0].children.rbegin(), outline.boxes[0].children.rend());
    while (!pending.empty()) {
        const int index = pending.back();
        pending.pop_back();
        if (index == noId) {
            text += "}\n";
        } else if (const Box& box = outline.boxes[index]; box.isOpen) {
            text += QStringLiteral("subgraph cluster_%1 {\nlabel=\"%2\"\n")
                        .arg(QString::number(index), escaped(qt(box.label)));
            pending.push_back(noId);
            pending.insert(pending.end(), box.children.rbegin(), box.children.rend());
        } else {
            text += nodeLine(index, *scene.boxes()[index - 1]);
        }
    }
    for (std::size_t index = 0; index < outline.links.size(); ++index) {
        const Link& link = outline.links[index];
        text += QStringLiteral("b%1 -> b%2 [%3 label=\"%4\"]\n")
                    .arg(QString::number(link.from), QString::number(link.to), styleOf(link.kind),
                         escaped(scene.links()[index]->label()));
    }
    return text + "}\n";
}

} // namespace flowstep
