import threading

import tensorflow as tf

# %% [markdown] seed=1 id="built"
# # Races
# Two threads that read and then write one variable can lose an update.
#
# [balance](node:balance) holds [500](value:balance). Each deposit takes two ops: one adds to the
# balance that it reads, and one assigns the sum.

# %% [markdown] lang="zh"
# # 竞态
# 两个线程对同一个变量先读后写，就可能丢失更新。
#
# [balance](node:balance) 是 [500](value:balance)。每笔存款分两个操作：一个把读到的余额加上金额，
# 另一个把和写回去。

# %%
balance = tf.Variable(500, name="balance")
plus_7 = balance + 7
pay_7 = tf.assign(balance, plus_7)
plus_30 = balance + 30
pay_30 = tf.assign(balance, plus_30)
sess = tf.Session()
sess.run(balance.initializer)
threads = [
    threading.Thread(
        target=sess.run, args=[pay])
    for pay in (pay_7, pay_30)]

# %% [markdown] role="predict"
# ## Both at once
# One thread pays in 7, and the other 30. What will the balance be in this run?
#
# - [507](printed:)
# - [530](printed:)
# - [537](printed:)
#
# ---
# It is [537](printed:): in this run, one thread was done before the other began. But if both
# additions run before either assignment, the later assignment wipes out the earlier one.
#
# It is the additions that count, not the reads. A read does not copy the variable, but shares its
# buffer. So a thread that has "read 500" may still add to 507.

# %% [markdown] lang="zh"
# ## 同时进行
# 一个线程存入 7，另一个存入 30。这次运行之后余额是多少？
#
# - [507](printed:)
# - [530](printed:)
# - [537](printed:)
#
# ---
# 是 [537](printed:)：这次运行里，一个线程做完之后另一个才开始。但如果两个加法都在赋值之前执行，
# 后一次赋值就会覆盖前一次。
#
# 关键在于加法何时执行，而不是何时读取。读取并不复制变量，而是与它共用缓冲区。所以“读到 500”的线程，
# 仍可能在 507 上做加法。

# %%
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
print(sess.run(balance))

# %% [markdown] role="challenge" by="schedule" from="built"
# ## Lose an update
# Schedule the threads so that the program prints [507](printed:).
#
# ---
# Step until `plus_7` has run, and freeze its thread. Press F5, so that the other thread pays in 30.
# Then thaw the first thread, and press F5 again.

# %% [markdown] lang="zh"
# ## 丢失一次更新
# 请调度线程，让程序打印 [507](printed:)。
#
# ---
# 单步执行到 `plus_7` 完成，冻结它所在的线程。按 F5，让另一个线程存入 30。然后解冻第一个线程，
# 再按 F5。

# %% [markdown] role="try"
# ## Let Flowstep search
# Choose Explore All Schedules from the Run menu. It lists every outcome, and a click on one takes you
# to the two ops that race.
#
# Then write the deposits with `tf.assign_add(..., use_locking=True)`, and explore again.

# %% [markdown] lang="zh"
# ## 让 Flowstep 来搜索
# 在“运行”菜单里选择“探索调度”。它会列出所有可能的结果，点击其中一个，就能看到相互竞争的两个操作。
#
# 然后把存款改写成 `tf.assign_add(..., use_locking=True)`，再探索一次。
