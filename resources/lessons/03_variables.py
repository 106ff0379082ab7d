import tensorflow as tf

# %% [markdown] seed=0
# # Variables
# A variable keeps its value from one run to the next, once it has been initialized.
#
# [weight](node:weight) is built with 10 as its initial value. Double-click it to see its parts: the
# storage, an op that assigns the initial value, and one that reads.

# %% [markdown] lang="zh"
# # 变量
# 变量一经初始化，就能把值从一次运行保留到下一次。
#
# [weight](node:weight) 的初始值是 10。双击它可以看到各个部分：存储本身、赋初始值的操作，
# 以及读取的操作。

# %%
weight = tf.Variable(10, name="weight")
grow = tf.assign_add(weight, 1)
sess = tf.Session()

# %% [markdown] role="predict"
# ## The first read
# What does `sess.run(weight)` do now?
#
# - [It gives 10](printed: "10")
# - [It gives 0](printed: "0")
# - [It fails](error: "FailedPreconditionError")
#
# ---
# It raises [FailedPreconditionError](error:). The assignment of 10 is an op like any other, and
# nobody has run it.

# %% [markdown] lang="zh"
# ## 第一次读取
# 现在执行 `sess.run(weight)` 会怎样？
#
# - [得到 10](printed: "10")
# - [得到 0](printed: "0")
# - [出错](error: "FailedPreconditionError")
#
# ---
# 它抛出 [FailedPreconditionError](error:)。把 10 赋给变量也是一个普通的操作，而还没有人运行过它。

# %%
try:
    print(sess.run(weight))
except tf.errors.FailedPreconditionError:
    print("not initialized")

# %% [markdown]
# ## State that lasts
# The initializer writes 10. Each run of [grow](node:grow) adds one, so [weight](node:weight) now
# holds [12](value:weight).

# %% [markdown] lang="zh"
# ## 持久的状态
# 初始化操作写入 10。[grow](node:grow) 每运行一次就加一，所以 [weight](node:weight) 现在是
# [12](value:weight)。

# %%
sess.run(weight.initializer)
sess.run(grow)
sess.run(grow)

# %% [markdown] role="predict"
# ## One variable from another
# `double` starts as twice `weight.initialized_value()`. We run its initializer alone. What does it
# hold?
#
# - [20, from the initial value](value:double "20")
# - [24, from the current value](value:double "24")
#
# ---
# It holds [24](value:double). `initialized_value()` gives the variable's value if it has one, and
# otherwise its initial value.

# %% [markdown] lang="zh"
# ## 用一个变量初始化另一个
# `double` 的初始值是 `weight.initialized_value()` 的两倍。只运行它自己的初始化操作，它会是多少？
#
# - [20，来自初始值](value:double "20")
# - [24，来自当前值](value:double "24")
#
# ---
# 它是 [24](value:double)。变量已有值时，`initialized_value()` 给出当前值，否则给出初始值。

# %%
double = tf.Variable(
    weight.initialized_value() * 2,
    name="double")
sess.run(double.initializer)

# %% [markdown]
# ## Values live in a session
# A second session starts with no values. There the same initializer gives [20](value:double),
# because `weight` has none yet. The box below the graph switches between the sessions.

# %% [markdown] lang="zh"
# ## 值保存在会话里
# 第二个会话一开始没有任何值。在那里，同一个初始化操作给出 [20](value:double)，因为 `weight`
# 还没有值。用图下方的选择框可以切换会话。

# %%
other = tf.Session()
other.run(double.initializer)
print(other.run(double))

# %% [markdown] role="try"
# ## Try it
# Add `sess.run(weight.initializer)` after the runs of `grow`. What will `double` hold then?
# Restart, and see.

# %% [markdown] lang="zh"
# ## 试一试
# 在运行 `grow` 之后加一行 `sess.run(weight.initializer)`。那时 `double` 会是多少？重新开始，
# 看看结果。
