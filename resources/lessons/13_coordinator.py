import threading
import time

import tensorflow as tf

# %% [markdown] seed=0
# # A coordinator
# A coordinator is a stop flag that threads share. It works with plain Python threads, and needs
# no queue.
#
# Each worker looks at `should_stop()`, counts a round in [rounds](node:rounds), and sleeps. Worker
# 2 calls `request_stop()` in its second round.

# %% [markdown] lang="zh"
# # 协调器
# 协调器是各线程共用的一个停止标志。它适用于普通的 Python 线程，不需要队列。
#
# 每个工作线程先查看 `should_stop()`，在 [rounds](node:rounds) 里记一轮，然后休眠。2
# 号线程在它的第二轮调用 `request_stop()`。

# %%
rounds = tf.Variable(0, name="rounds")
tick = tf.assign_add(rounds, 1, True)
sess = tf.Session()
sess.run(rounds.initializer)
coord = tf.train.Coordinator()


def work(number):
    time.sleep(0.1 * number)
    done = 0
    while not coord.should_stop():
        sess.run(tick)
        done += 1
        if number == 2 and done == 2:
            coord.request_stop()
        time.sleep(1)


# %% [markdown]
# ## Five threads
# With the main thread there are now [6](threads:). They start a tenth of a second apart. In a lesson
# Flowstep skips the sleeps, so you need not wait for them.

# %% [markdown] lang="zh"
# ## 五个线程
# 算上主线程，现在有 [6](threads:) 个线程。它们相隔十分之一秒开始工作。在课程里 Flowstep
# 会跳过休眠，所以不必等待。

# %%
threads = [
    threading.Thread(target=work, args=[n])
    for n in range(5)]
for thread in threads:
    thread.start()

# %% [markdown] role="predict"
# ## request_stop
# The main thread waits for the flag. When it is set, how many workers are still alive?
#
# - [None: they are stopped](printed: "0")
# - [Four](printed: "4")
# - [All five](printed: "5")
#
# ---
# All [5](printed:). `request_stop` stops nobody. Each worker ends when it next looks at the flag,
# and they are all asleep. So far they have made [8](value:rounds) rounds.

# %% [markdown] lang="zh"
# ## request_stop
# 主线程等待停止标志。标志被设置的那一刻，还有几个工作线程活着？
#
# - [一个也没有：都被停掉了](printed: "0")
# - [四个](printed: "4")
# - [五个都在](printed: "5")
#
# ---
# [5](printed:) 个都在。`request_stop` 不会停掉任何线程。每个线程要到下一次检查标志时才结束，
# 而它们都在休眠。到目前为止一共完成了 [8](value:rounds) 轮。

# %%
coord.wait_for_stop()
print(sum(t.is_alive() for t in threads))

# %% [markdown]
# ## join
# `join` waits until each has woken, seen the flag and left its loop. Nobody began another round:
# there are still [8](printed:).

# %% [markdown] lang="zh"
# ## join
# `join` 等到每个线程都醒来、看到标志并退出循环。没有谁再开始新的一轮：总数仍是 [8](printed:)。

# %%
coord.join(threads)
print(sess.run(rounds))

# %% [markdown] role="challenge" by="edit" changes=1
# ## Try it
# Let another worker set the flag, so that there are [10](value:rounds) rounds in all. Which worker
# must it be?
#
# ---
# The workers take their rounds in the order of their numbers. Five workers with two rounds each make
# ten.

# %% [markdown] lang="zh"
# ## 试一试
# 换一个工作线程来设置停止标志，使总轮数为 [10](value:rounds)。应该是几号？
#
# ---
# 各线程按编号顺序完成每一轮。五个线程各做两轮，正好是十轮。
