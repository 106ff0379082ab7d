// Layers and their costs in the words of the window's language.
#pragma once

#include "engine/recording/layer_facts.h"
#include "ui/layout/hierarchy.h"

#include <QString>

namespace flowstep {

class Workspace;

/// Those of the whole box, but for a series the kind of one of its blocks.
LayerFacts factsOfBox(const Workspace& workspace, const Hierarchy& hierarchy, int box);
/// A layer stands for its output, and any other scope for its last op. It may have no node.
Port resultOfSelectedScope(const Workspace& workspace);

/// Such as "conv 3×3, relu". Empty if there is nothing to say.
QString kindText(const LayerFacts& layer);
/// Such as "4.9k params". Empty if it has none, and uses none of another layer.
QString parametersText(const LayerFacts& layer);
/// Kinds that share a colour, such as all convolutions. It is `noId` for one with no colour.
int familyOfKind(LayerKind kind);
QString familyText(int family);
QString partText(GraphPart part);

/// Such as "?×28×28". Empty for an unknown rank.
QString shapeText(const PartialShape& shape);
/// Such as "37k" or "1.2M".
QString roughCountText(double count);
QString bytesText(double bytes);

} // namespace flowstep
