#pragma once

#include "ui/graph/graph_scene.h"

namespace flowstep {

/// The values that one step has moved: along edges, and into, through and out of queues.
class StepAnimation {
public:
    StepAnimation() = default;
    StepAnimation(const Workspace& workspace, const GraphScene& scene);

    struct Token {
        QString text;
        QPainterPath way;
        Tone tone = Tone::Accent;
        QRectF slot; ///< It is on its way there, so that is still empty.
    };

    const std::vector<Token>& tokens() const { return m_tokens; }
    /// `progress` goes from 0 to 1. The painter is in scene coordinates.
    void paint(QPainter& painter, double progress) const;

private:
    void addEdges(const Moment& moment, const GraphScene& scene);
    void addItems(const Moment& moment, SessionId shown, const GraphScene& scene);

    Theme m_theme;
    std::vector<Token> m_tokens;
};

} // namespace flowstep
