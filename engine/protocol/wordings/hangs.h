#pragma once

#include "engine/protocol/wordings/wording.h"

namespace flowstep {

inline constexpr Wording hangWordings[] = {
    // One wait. For a queue: the thread, the op, the queue, its size, items wanted, items moved.
    {"link.close", "{0} waits in {1} to close {2}, behind an enqueue that is not done."},
    {"link.dequeue.at_once", "{0} waits in {1} for {4} items of {2}, which holds {3}."},
    {"link.dequeue.many", "{0} waits in {1} for {4} items of {2}, and has {5} so far."},
    {"link.dequeue.one", "{0} waits in {1} for an item of {2}."},
    {"link.enqueue", "{0} waits in {1} for room in {2}."},
    {"link.exit", "The main program is over, and waits for the threads that are not daemons."},
    {"link.data", "{0} waits for the next element of a dataset."},
    {"link.function", "{0} waits for the Python function of a py_func op."},
    {"link.join", "{0} waits in Coordinator.join."},
    {"link.lock", "{0} waits for a lock, an event or a queue.Queue."},
    {"link.outside", "{0} waits outside Flowstep, in a call to the operating system."},
    {"link.sleep", "{0} sleeps."},
    {"link.stop", "{0} waits for a stop request."},
    {"link.thread", "{0} waits for {1} to end."},

    // Causes at one op: the op, the queue, its size, its min_after_dequeue, its capacity.
    {"hang.runners_not_started",
     "{0} needs an item of {1}, but the QueueRunner that fills {1} was never started."},
    {"fix.runners_not_started", "Call tf.train.start_queue_runners(sess) before this run."},
    {"fix.runners_not_started.flag", "Add --start-runners, or feed what the dequeue would give."},
    {"fix.runners_not_started.late",
     "Call tf.train.start_queue_runners(sess) only after all runners are added: it starts just "
     "those that are there at the time."},
    {"fix.runners_not_started.uncollected",
     "Call create_threads(sess, start=True) on the runner, or give it to "
     "tf.train.add_queue_runner before tf.train.start_queue_runners(sess)."},
    {"hang.below_min_after_dequeue", "{1} holds {2} item(s), but while it is open it keeps back "
                                     "min_after_dequeue = {3}, and nothing will "
                                     "add more."},
    {"fix.below_min_after_dequeue",
     "Close {1} after the last enqueue, which lifts the minimum. Or enqueue more, or lower "
     "min_after_dequeue."},
    {"hang.no_producer", "{0} needs more than {1} holds, and nothing will fill or close {1}."},
    {"fix.no_producer",
     "Enqueue enough first, or from another thread. At the end of the input close {1}, so that "
     "{0} raises OutOfRangeError."},
    {"fix.no_producer.accumulator",
     "Apply more gradients first, or have {0} ask for fewer. {1} drops those whose local_step is "
     "below its own step, which each take raises."},
    {"fix.no_producer.barrier",
     "Insert every component for enough keys, or have {0} ask for fewer. At the end of the input "
     "close {1}, and allow a small batch."},
    {"fix.no_producer.failed",
     "The runner of {1} died of the error printed above. Mend that, and start runners with a "
     "Coordinator, which closes their queues after an error."},
    {"hang.no_consumer", "{1} is full at its capacity of {4}, and nothing will take from it."},
    {"fix.no_consumer", "Raise the capacity, dequeue from another thread, or close {1} with "
                        "cancel_pending_enqueues=True when its consumer is done."},

    // Causes that involve several ops or threads.
    {"hang.cyclic_wait", "Each op of a ring needs another that can only run after the next: {0}."},
    {"fix.cyclic_wait",
     "Break the ring: first put an item into one of these queues, or make room in it."},
    {"hang.join_without_stop",
     "{0} joins threads that go on until a stop is requested, and none was."},
    {"fix.join_without_stop", "Call coord.request_stop() before coord.join(threads)."},
    {"hang.stop_never_requested", "{0} waits for a stop request that no thread will make."},
    {"fix.stop_never_requested",
     "Give the threads a Coordinator, and call coord.request_stop() when the work is done."},
    {"hang.thread_never_ends",
     "{0} waits for the end of {1}, which does nothing but wait or poll."},
    {"fix.thread_never_ends",
     "Give {1} a reason to end, such as an event that {0} sets before it joins."},
    {"hang.threads_deadlocked", "{0} waits for something that only a waiting thread could do."},
    {"fix.threads_deadlocked",
     "Take locks in the same order everywhere, and see that some thread sets each event and "
     "fills each queue.Queue that is waited for."},
    {"hang.threads_outlive_main",
     "The program is over, but Python waits for threads that will never end: {0}."},
    {"fix.threads_outlive_main",
     "Start them with a Coordinator, and end with coord.request_stop() and coord.join(threads). "
     "Or start them with daemon=True."},

    // Why a hang is not certain.
    {"helper.alarm", "A signal timer is set, and might still end the wait."},
    {"helper.child", "The child process {0} ({1}) might still end the wait."},
    {"helper.handler", "The program has a handler for {0}, which might still end the wait."},
    {"helper.outside", "{0} is in a call to the operating system, and might still end the wait."},
    {"helper.parent", "This is a child process, and its parent might still end it."},
    {"helper.runner", "{0} does not fill or empty that queue, but might still fail or time out."},
    {"helper.thread", "{0} only sleeps or polls, but might still end the wait."},

    // A long wait that is no hang.
    {"progress.outside", "Work goes on outside Flowstep, as in a child process."},
    {"progress.queue", "{0} holds {1} item(s)."},
    {"progress.shuffle", "{0} holds {1} item(s), and gives none until it has more than {2}."},
    {"progress.thread", "{0} is still working."},
    {"progress.wait", "{0} has waited for {1} s."},

    // The report of the command line.
    {"report.deadlock", "Deadlock ({0}): {1}"},
    {"report.fix", "Fix: {0}"},
    {"report.op_line", "op built at"},
    {"report.out_of_patience", "Probably stuck ({0}), and ended by --patience: {1}"},
    {"report.progress", "Still running: {0}"},
    {"report.queue_line", "queue built at"},
    {"report.stuck", "Probably stuck ({0}), but still running: {1}"},
    {"report.thread_line", "waits at"},
    {"report.waits_on", "Flowstep waits on. Press Ctrl+C to end the program, or start it with "
                        "--patience SECONDS."},
};

} // namespace flowstep
