import tensorflow as tf

# %% [markdown] seed=0
# # Blocking
# A dequeue waits while the queue is empty, and an enqueue while it is full. The whole run
# waits too.
#
# [q](node:q) has two slots. `attempt` runs an op with a timeout of half a second, and prints the
# result.

# %% [markdown] lang="zh"
# # 阻塞
# 队列空了，出队就要等；队列满了，入队就要等。整次运行也跟着等。
#
# [q](node:q) 有两个槽位。`attempt` 以半秒的超时运行一个操作，并打印结果。

# %%
q = tf.FIFOQueue(2, tf.int32)
fill = q.enqueue_many([[1, 2, 3]])
take = q.dequeue()
close = q.close()
sess = tf.Session()
brief = tf.RunOptions(timeout_in_ms=500)


def attempt(op):
    try:
        print(sess.run(op, options=brief))
    except tf.errors.OpError as error:
        print(type(error).__name__)


# %% [markdown] until="block"
# ## An empty queue
# [take](blocked:take) is blocked: the queue has [0](size:q) items. That is not an error, since another
# thread might bring one.

# %% [markdown] lang="zh"
# ## 空队列
# [take](blocked:take) 被阻塞了：队列里有 [0](size:q) 个元素。这不算错误，
# 因为别的线程也许会送来一个。

# %% [markdown]
# ## A timeout
# Nobody does. The timeout ends the run with [DeadlineExceededError](printed:). With no timeout, the
# program would hang here for ever.

# %% [markdown] lang="zh"
# ## 超时
# 没有人送来。超时以 [DeadlineExceededError](printed:) 结束了这次运行。要是没有超时，
# 程序会永远卡在这里。

# %%
attempt(take)

# %% [markdown] until="block"
# ## A full queue
# Three items do not fit into two slots. [fill](blocked:fill) has put in [1, 2](queue:q), and waits
# with the third.

# %% [markdown] lang="zh"
# ## 满队列
# 两个槽位装不下三个元素。[fill](blocked:fill) 已放入 [1, 2](queue:q)，正拿着第三个等待。

# %% [markdown]
# ## A failed run undoes nothing
# This run times out too, and the third item is lost. What went in stays: [1, 2](queue:q).

# %% [markdown] lang="zh"
# ## 失败的运行不会回滚
# 这次运行也超时了，第三个元素丢了。已经入队的仍然留着：[1, 2](queue:q)。

# %%
attempt(fill)

# %% [markdown] role="predict"
# ## Closing
# We close the queue, and then dequeue three times. What happens?
#
# - [All three fail](printed:2 "OutOfRangeError")
# - [Two items, and then a timeout](printed:4 "DeadlineExceededError")
# - [Two items, and then an error at once](printed:4 "OutOfRangeError")
#
# ---
# A [closed](closed:q) queue still gives what it has: [1](printed:2) and [2](printed:3). Then
# nothing more can come, so there is no point in waiting. [OutOfRangeError](printed:4) is how a
# consumer learns that the input has ended.

# %% [markdown] lang="zh"
# ## 关闭
# 先关闭队列，再出队三次。会怎样？
#
# - [三次都失败](printed:2 "OutOfRangeError")
# - [得到两个元素，然后超时](printed:4 "DeadlineExceededError")
# - [得到两个元素，然后立刻出错](printed:4 "OutOfRangeError")
#
# ---
# [已关闭](closed:q)的队列仍会交出现有的元素：[1](printed:2) 和 [2](printed:3)。之后不可能再有元素，
# 也就不必等了。消费者正是通过 [OutOfRangeError](printed:4) 得知输入已经结束。

# %%
attempt(close)
for _ in range(3):
    attempt(take)

# %% [markdown] role="try"
# ## Try it
# Go back to the page on which `take` is blocked. Click the queue, and choose Enqueue from the
# Intervene menu. Your item wakes the dequeue.

# %% [markdown] lang="zh"
# ## 试一试
# 回到 `take` 被阻塞的那一页。点击队列，在“干预”菜单里选择“入队”。你放入的元素会唤醒出队操作。
