#include "ui/layout/layout_runner.h"

namespace flowstep {

LayoutRunner::~LayoutRunner() {
    cancel();
    m_pool.waitForDone();
}

void LayoutRunner::start(Outline outline, std::vector<QSizeF> sizes, bool isAcross,
                         std::function<void(std::optional<Layout>)> done) {
    m_isBusy = true;
    m_isCancelled = false;
    m_dot.setCancelled(false);
    m_pool.start([this, isAcross, outline = std::move(outline), sizes = std::move(sizes),
                  done = std::move(done)] {
        QMetaObject::invokeMethod(this,
                                  [this, done, layout = layOut(outline, sizes, m_dot, isAcross)] {
                                      m_isBusy = false;
                                      done(m_isCancelled ? std::nullopt : std::optional(layout));
                                  });
    });
}

void LayoutRunner::cancel() {
    m_isCancelled = true;
    m_dot.setCancelled(true);
}

} // namespace flowstep
