#pragma once

#include "engine/library/flow/loop.h"

namespace flowstep::library {

/// The loop that goes through the iterations of a forward loop from last to first. Whatever it uses
/// of that loop is pushed on a stack there, once per iteration, and popped here.
class BackwardLoop : public Loop {
public:
    /// Adds a counter to `forward`, and builds one that counts down. `around` is the backward loop
    /// of the loop that `forward` lies in, if that is differentiated too.
    BackwardLoop(Builder& b, Loop& forward, BackwardLoop* around);

    bool isBackward() const override { return true; }
    void admit(Builder& b, NodeSpec& node) override;
    /// The value that `value` had in the forward iteration. Its push is built in `pusher`, and is
    /// dead whenever `value` is.
    Output carryBack(Builder& b, Output value, ControlFlowContext* pusher);

protected:
    Output substituteFor(Builder& b, Output value) override;

private:
    /// Keeps the ops on a stack in the order of the iterations. Each waits for its iteration's
    /// `count`, and the next count waits for it through `next`.
    struct Clock {
        Output count;
        const Node* next = nullptr;
        /// What `next` waits for in the place of ops that may be dead. It is built on demand.
        const Node* trigger = nullptr;
    };

    Output countForwardRounds(Builder& b);
    void countDownFrom(Builder& b, Output rounds);
    static void awaitThroughTrigger(Builder& b, Loop& loop, Clock& clock, const Node& awaited);
    /// The constant that a forward value is, if it is one of a loop that is being differentiated.
    const Node* constantBehind(Output value) const;
    /// Gives the handle of the stack.
    Output record(Builder& b, Output value, ControlFlowContext* pusher);
    Output recall(Builder& b, Output stack, Output value);

    Loop& m_forward;
    BackwardLoop* m_around;
    /// Where `tf.gradients` was called. The stacks lie there, one for all rounds of outer loops.
    ControlFlowContext* m_home;
    Clock m_forwardClock;
    Clock m_backwardClock;
};

/// The backward loop that the builder stands in directly, if any.
BackwardLoop* openBackwardLoop(const Builder& b);

} // namespace flowstep::library
