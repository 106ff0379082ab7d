import tensorflow as tf

# %% [markdown] seed=0
# # A runner with a counter
# A QueueRunner gives each of its ops a thread, which runs that op over and over.
#
# Here one thread will run [bump](node:bump), and another [put](node:put). No edge orders the two.

# %% [markdown] lang="zh"
# # 队列运行器与计数器
# QueueRunner 为它的每个操作分配一个线程，由该线程反复运行这个操作。
#
# 这里一个线程运行 [bump](node:bump)，另一个运行 [put](node:put)。没有任何边规定两者的先后。

# %%
count = tf.Variable(0, name="count")
bump = tf.assign_add(count, 1)
q = tf.FIFOQueue(3, tf.int32)
put = q.enqueue(tf.abs(count))
take = q.dequeue()


def start(coord=None):
    sess = tf.Session()
    sess.run(count.initializer)
    runner = tf.train.QueueRunner(
        q, [bump, put])
    return sess, runner.create_threads(
        sess, coord, start=True)


# %% [markdown] until="full fifo_queue"
# ## A full queue
# The threads have started, and nobody dequeues yet. `put` has filled all [3](size:q) slots, and will
# have to wait for a free one. Nothing holds [bump](node:bump) back.

# %% [markdown] lang="zh"
# ## 队列满了
# 线程已经启动，但还没有人出队。`put` 填满了全部 [3](size:q) 个槽位，接下来只能等空位。
# 而 [bump](node:bump) 不受任何限制。

# %% [markdown]
# ## One thread waits, one counts
# [put](blocked:put) is blocked at the full queue. Meanwhile the other thread has kept counting, and
# `count` is already [32](value:count).

# %% [markdown] lang="zh"
# ## 一个在等，一个在数
# [put](blocked:put) 被满队列阻塞了。与此同时，另一个线程一直在计数，`count` 已经到了
# [32](value:count)。

# %%
sess, threads = start()
while sess.run(count) < 30:
    pass

# %% [markdown] role="predict"
# ## One, two, three?
# The main thread dequeues five items. Are they the counter's values in order?
#
# - [Yes: 1 2 3 4 5](printed: "1 2 3 4 5")
# - [No: some are skipped, and some repeat](printed: "3 3 20 20 42")
#
# ---
# This run gave [3 3 20 20 42](printed:). The threads do not take turns: while `put` waited for a free
# slot, `bump` counted on. Another schedule gives other numbers.

# %% [markdown] lang="zh"
# ## 一、二、三？
# 主线程出队五个元素。它们会是计数器依次取到的值吗？
#
# - [是：1 2 3 4 5](printed: "1 2 3 4 5")
# - [不是：有些数被跳过，有些会重复](printed: "3 3 20 20 42")
#
# ---
# 这次运行得到 [3 3 20 20 42](printed:)。两个线程并不轮流执行：`put` 等空位的时候，`bump`
# 还在继续计数。换一种调度，数字就不同。

# %%
for _ in range(5):
    print(sess.run(take))

# %% [markdown]
# ## The closed-session error
# The end of a `with tf.Session()` block closes the session, as we do here. The threads still want
# to run ops. They die with errors, which fill the console, though the program's work is done.
# Flowstep [names the mistake](finding:session_closed_under_runners).

# %% [markdown] lang="zh"
# ## 会话已关闭的错误
# `with tf.Session()` 代码块结束时会关闭会话，这里我们手动关闭。线程却还想运行操作，
# 于是带着错误退出，刷满控制台，尽管程序该做的都已做完。Flowstep
# 会[指出这个错误](finding:session_closed_under_runners)。

# %%
sess.close()
for thread in threads:
    thread.join()

# %% [markdown]
# ## A coordinator fixes it
# The same counter runs in a new session, with a coordinator. `request_stop` ends the loops, and
# [closes](closed:q) the queue to free a waiting `put`. `join` waits until just [1](threads:) thread
# is left. Now the session can be closed safely.

# %% [markdown] lang="zh"
# ## 用协调器解决
# 同一个计数器在新会话里运行，这次带上协调器。`request_stop` 结束各个循环，并[关闭](closed:q)队列，
# 唤醒等待中的 `put`。`join` 一直等到只剩 [1](threads:) 个线程。现在可以放心关闭会话了。

# %%
coord = tf.train.Coordinator()
sess, threads = start(coord)
print(sess.run(take))
coord.request_stop()
coord.join(threads)
sess.close()

# %% [markdown] role="predict"
# ## If nobody closes
# Once more we start the threads, with no coordinator, and leave the session open. The program
# prints its last line. And then?
#
# - [It ends](exit: "0")
# - [It never ends](hang:threads_outlive_main)
#
# ---
# It prints [done](printed:), but does not exit. Python waits for all threads that are not daemons.
# [put](blocked:put) waits at a full queue, and `bump` counts, for ever.

# %% [markdown] lang="zh"
# ## 如果没人关闭
# 再启动一次线程，不用协调器，也不关闭会话。程序打印出最后一行。然后呢？
#
# - [程序结束](exit: "0")
# - [程序永不结束](hang:threads_outlive_main)
#
# ---
# 它打印了 [done](printed:)，却没有退出。Python 要等所有非守护线程结束。[put](blocked:put)
# 在满队列前永远等待，`bump` 则永远数下去。

# %%
sess, threads = start()
print("done")

# %% [markdown] role="challenge" by="edit"
# ## Try it
# Fix the last two lines, so that the program [ends by itself](exit: "0"). Then restart, and press F5.
#
# ---
# Do as before: give `start` a new coordinator, then ask it to stop, and join
# the threads.

# %% [markdown] lang="zh"
# ## 试一试
# 修改最后两行，让程序[自己结束](exit: "0")。然后重新开始，按 F5。
#
# ---
# 照前面那一页的做法：给 `start` 传入一个新的协调器，然后请求停止，再等待线程结束。
