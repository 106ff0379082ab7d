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
# It is [537](printed:), as nearly always under TensorFlow. But all three can happen. If both
# threads read 500 before either writes, the later write wipes out the earlier one.

# %% [markdown] lang="zh"
# ## 同时进行
# 一个线程存入 7，另一个存入 30。这次运行之后余额是多少？
#
# - [507](printed:)
# - [530](printed:)
# - [537](printed:)
#
# ---
# 是 [537](printed:)，在 TensorFlow 下也几乎总是如此。但三种结果都可能出现：
# 如果两个线程都在对方写入之前读到 500，后写的就会抹掉先写的。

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
# Step with F11 until `plus_7` has fired. Click its thread in the list, and press Z to freeze it.
# Run on with F5. When all else waits, thaw it with Z, and run on.

# %% [markdown] lang="zh"
# ## 丢失一次更新
# 请调度线程，让程序打印 [507](printed:)。
#
# 按 F11 单步，直到 `plus_7` 执行完。在列表里点击它所在的线程，按 Z 冻结。按 F5 继续。
# 等其他线程都在等待时，再按 Z 解冻，然后继续。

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
