import tensorflow as tf

# %% [markdown] seed=0
# # Building is not running
# A program first builds a graph of operations. A session then runs just what is asked for.
#
# These lines have built [5](ops:) ops, and have computed nothing.

# %% [markdown] lang="zh"
# # 构建不等于运行
# 程序先构建一张由操作组成的图，再由会话运行其中需要的那部分。
#
# 这几行构建了 [5](ops:) 个操作，但还什么都没有计算。

# %%
a = tf.constant(3, name="a")
b = tf.constant(4, name="b")
total = a + b
product = a * b
square = total * total

# %% [markdown] role="predict"
# ## Printing a tensor
# What does `print(total)` show?
#
# - [The number 7](printed: "7")
# - [A description with no number](printed: 'Tensor("add:0", shape=(), dtype=int32)')
#
# ---
# `total` only stands for the output of the op [add](name:total). It knows its shape and its dtype,
# but it never holds a value.

# %% [markdown] lang="zh"
# ## 打印张量
# `print(total)` 会显示什么？
#
# - [数字 7](printed: "7")
# - [一段不含数值的描述](printed: 'Tensor("add:0", shape=(), dtype=int32)')
#
# ---
# `total` 只是代表操作 [add](name:total) 的输出。它知道自己的形状和数据类型，却从不保存值。

# %%
print(total)

# %% [markdown] until="op add"
# ## A session runs ops
# `sess.run(square)` follows the edges backwards, to find what it needs. An op runs as soon as
# its inputs are ready. [total](node:total) has just given [7](value:total).

# %% [markdown] lang="zh"
# ## 会话运行操作
# `sess.run(square)` 沿着边往回找出所需的操作。输入一旦就绪，操作就会执行。[total](node:total) 刚刚给出了
# [7](value:total)。

# %% [markdown]
# ## Pruning
# The result is [49](printed:). It needed [total](ran:total), which ran once, though it is used
# twice.
#
# [product](skipped:product) has no tick. Nothing that was asked for depends on it, so it did
# not run.

# %% [markdown] lang="zh"
# ## 剪枝
# 结果是 [49](printed:)。它需要 [total](ran:total)；虽然用了两次，这个操作只执行了一次。
#
# [product](skipped:product) 没有打勾：所求的结果不依赖它，所以它没有运行。

# %%
sess = tf.Session()
print(sess.run(square))

# %% [markdown]
# ## A run remembers nothing
# Two fetches in one run share their work: [[7, 12]](printed:). But [total](ran:total) had to run
# again, since the values of a run end with it. This time [square](skipped:square) was left out.

# %% [markdown] lang="zh"
# ## 运行没有记忆
# 同一次运行里的两个取值共用计算：[[7, 12]](printed:)。但 [total](ran:total) 必须重新执行，
# 因为运行一结束，它的值就没了。这一次被略过的是 [square](skipped:square)。

# %%
print(sess.run([total, product]))

# %% [markdown] role="challenge" by="hand"
# ## Try it
# Click `square` in the graph, press F to fetch it, and then Ctrl+Enter to run it. Can you get
# [100](value:square) without changing the program?
#
# ---
# Select `total`, press E, and feed it a number. Then press Ctrl+Enter again.

# %% [markdown] lang="zh"
# ## 试一试
# 在图中点击 `square`，按 F 把它设为取值，再按 Ctrl+Enter 运行。不改程序，你能得到
# [100](value:square) 吗？
#
# ---
# 选中 `total`，按 E 给它馈入一个数，再按一次 Ctrl+Enter。
