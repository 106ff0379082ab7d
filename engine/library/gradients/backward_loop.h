#pragma once

#include "engine/library/flow/loop.h"

namespace flowstep::library {

/// The loop that goes through the iterations of a forward loop from last to first. Whatever it uses
/// of that loop is pushed on a stack there, once per iteration, and popped here.
class BackwardLoop : public Loop {
public:
    /// Adds a counter to `forward`, and builds one that counts down in the builder's context.
    BackwardLoop(Builder& b, Loop& forward);

protected:
    Output substituteFor(Builder& b, Output value) override;

private:
    Output countForwardRounds(Builder& b);
    void countDownFrom(Builder& b, Output rounds);
    /// Gives the handle of the stack.
    Output record(Builder& b, Output value);
    Output recall(Builder& b, Output stack, Output value);

    /// Keeps a stack's ops in the order of the iterations: each waits for its iteration's `count`,
    /// and the next count waits for `done`.
    struct Clock {
        Output count;
        const Node* done = nullptr;
    };
    static Clock finishCounter(Builder& b, Loop& loop, LoopVariable& counter, Output next,
                               const Name& name);

    Loop& m_forward;
    Clock m_forwardClock;
    Clock m_backwardClock;
};

} // namespace flowstep::library
