import tempfile

import tensorflow as tf

# %% [markdown] seed=0
# # Checkpoints
# Values vanish with their session. A checkpoint is a file that keeps them, under their variables'
# names.
#
# `tf.train.Saver` has built the scope [save](scope:save), with ops that write and restore
# [weight](node:weight).

# %% [markdown] lang="zh"
# # 检查点
# 会话一结束，变量的值就没了。检查点是一种文件，它按变量名把这些值保存下来。
#
# `tf.train.Saver` 构建了作用域 [save](scope:save)，其中的操作负责保存和恢复 [weight](node:weight)。

# %%
weight = tf.Variable(1, name="weight")
grow = tf.assign_add(weight, 1)
saver = tf.train.Saver()
folder = tempfile.TemporaryDirectory()
path = folder.name + "/model"
sess = tf.Session()
sess.run(weight.initializer)

# %% [markdown]
# ## Saving
# We grow [weight](node:weight) to 2, and save it. Then it grows once more, to [3](value:weight). The
# file does not follow: it has the value of the moment at which it was written.

# %% [markdown] lang="zh"
# ## 保存
# 先把 [weight](node:weight) 加到 2 并保存，再加一次，变成 [3](value:weight)。文件不会跟着变：
# 它保存的是写入那一刻的值。

# %%
sess.run(grow)
saver.save(sess, path)
sess.run(grow)

# %% [markdown] role="predict"
# ## Restoring
# A new session restores the checkpoint, and runs no initializer. What does it print for `weight`?
#
# - [1, the initial value](printed: "1")
# - [2, the saved value](printed: "2")
# - [An error: it is not initialized](error: "FailedPreconditionError")
#
# ---
# It prints [2](printed:). Restoring is an assignment, so [weight](node:weight) needs no initializer.

# %% [markdown] lang="zh"
# ## 恢复
# 一个新会话从检查点恢复，不运行初始化操作。它打印出的 `weight` 是多少？
#
# - [1，初始值](printed: "1")
# - [2，保存的值](printed: "2")
# - [出错：变量未初始化](error: "FailedPreconditionError")
#
# ---
# 打印的是 [2](printed:)。恢复本身就是一次赋值，所以 [weight](node:weight) 不需要再初始化。

# %%
sess = tf.Session()
saver.restore(sess, path)
print(sess.run(weight))

# %% [markdown]
# ## Names must match
# A checkpoint knows nothing of Python's names. This variable is called [w](name:renamed) in the
# graph, and the file has only `weight`. So restoring it fails with [NotFoundError](printed:).

# %% [markdown] lang="zh"
# ## 名字必须一致
# 检查点不知道 Python 里的名字。这个变量在图里叫 [w](name:renamed)，而文件里只有 `weight`，
# 所以恢复时会抛出 [NotFoundError](printed:)。

# %%
renamed = tf.Variable(0, name="w")
loader = tf.train.Saver([renamed])
try:
    loader.restore(sess, path)
except tf.errors.NotFoundError:
    print("NotFoundError")

# %% [markdown] role="challenge" by="edit" changes=1
# ## Try it
# Change one line, so that the variable keeps the name [w](name:renamed) and is restored to
# [2](value:renamed).
#
# ---
# `Saver` also takes a dictionary, from the name in the file to the variable.

# %% [markdown] lang="zh"
# ## 试一试
# 只改一行，让这个变量仍叫 [w](name:renamed)，并且恢复成 [2](value:renamed)。
#
# ---
# `Saver` 也接受字典：键是文件里的名字，值是变量。
