import tensorflow as tf

# %% [markdown] seed=0
# # An input pipeline
# Runner threads keep queues filled, so that training never waits for its data.
#
# First a single queue. Its runner lists [roll](node:roll) five times, so it will have five threads.

# %% [markdown] lang="zh"
# # 输入流水线
# 运行器线程不断填充队列，让训练不必等数据。
#
# 先看单个队列。它的运行器把 [roll](node:roll) 列了五次，所以会有五个线程。

# %%
q = tf.FIFOQueue(3, tf.int32)
roll = q.enqueue(
    tf.random_uniform([], 1, 7, tf.int32))
runner = tf.train.QueueRunner(q, [roll] * 5)
sess = tf.Session()
coord = tf.train.Coordinator()

# %% [markdown]
# ## Five threads, one queue
# The main thread has waited a moment. The queue is full, with [3](size:q) items, and all five
# threads wait in line at [roll](blocked:roll). A full queue is what holds fast producers back.

# %% [markdown] lang="zh"
# ## 五个线程，一个队列
# 主线程等了一会儿。队列已满，有 [3](size:q) 个元素，五个线程都在 [roll](blocked:roll) 处排队等待。
# 正是满队列拖住了过快的生产者。

# %%
threads = runner.create_threads(
    sess, coord, start=True)
coord.wait_for_stop(0.2)

# %% [markdown]
# ## A whole pipeline
# We stop those threads, and begin a new graph. `slice_input_producer` offers six examples, for one
# epoch. We multiply each by ten, and [batch](node:batch) gathers pairs. These calls have built
# [2](queues:) queues, and a runner for each.

# %% [markdown] lang="zh"
# ## 完整的流水线
# 停掉那些线程，换一张新图。`slice_input_producer` 提供六个样本，只过一轮。每个样本乘以十，再由
# [batch](node:batch) 两两成批。这些调用构建了 [2](queues:) 个队列，每个队列配一个运行器。

# %%
coord.request_stop()
coord.join(threads)
tf.reset_default_graph()
[example] = tf.train.slice_input_producer(
    [[1, 2, 3, 4, 5, 6]], num_epochs=1,
    shuffle=False, capacity=4)
batch = tf.train.batch(
    [example * 10], 2, capacity=4)
sess = tf.Session()
sess.run(tf.local_variables_initializer())

# %% [markdown] role="predict"
# ## The first batch
# Everything is built and initialized. What does a run of `batch` give?
#
# - [The pair 10, 20](printed: "[10 20]")
# - [Nothing: it waits](printed: "timeout")
#
# ---
# It waits until the [timeout](printed:). We forgot `start_queue_runners`, so there is just
# [1](threads:) thread, and nobody fills the queues. With no timeout, this is the most common hang of
# all, and TensorFlow prints nothing about it.

# %% [markdown] lang="zh"
# ## 第一批
# 一切都已构建并初始化。运行 `batch` 会得到什么？
#
# - [10 和 20 这一对](printed: "[10 20]")
# - [什么也没有：它一直等](printed: "timeout")
#
# ---
# 它一直等到[超时](printed: "timeout")。我们忘了调用 `start_queue_runners`，所以只有 [1](threads:)
# 个线程，没有谁去填队列。要是没有超时，这就是最常见的卡死，而 TensorFlow 不会给出任何提示。

# %%
brief = tf.RunOptions(timeout_in_ms=500)
try:
    print(sess.run(batch, options=brief))
except tf.errors.DeadlineExceededError:
    print("timeout")

# %% [markdown]
# ## Start the runners
# Now the examples flow through both queues, and the first batch is [[10 20]](printed:).

# %% [markdown] lang="zh"
# ## 启动运行器
# 现在样本流过了两个队列，第一批是 [[10 20]](printed:)。

# %%
coord = tf.train.Coordinator()
threads = tf.train.start_queue_runners(
    sess, coord)
print(sess.run(batch))

# %% [markdown]
# ## The end of the input
# After the epoch, each runner closes its queue in turn. The loop gets [[30 40] [50 60]](printed:),
# and then an [OutOfRangeError](error:), which ends it.

# %% [markdown] lang="zh"
# ## 输入结束
# 这一轮结束后，各运行器依次关闭自己的队列。循环先得到 [[30 40] [50 60]](printed:)，接着收到
# [OutOfRangeError](error:)，就此结束。

# %%
try:
    while True:
        print(sess.run(batch))
except tf.errors.OutOfRangeError:
    coord.request_stop()
coord.join(threads)

# %% [markdown] role="try"
# ## Try it
# Change the batch size to four. What becomes of the last two examples? Then add
# `allow_smaller_final_batch=True`.

# %% [markdown] lang="zh"
# ## 试一试
# 把每批改成四个。最后两个样本去哪儿了？再加上 `allow_smaller_final_batch=True` 试试。
