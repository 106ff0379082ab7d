import tensorflow as tf

# %% [markdown] seed=0
# # Placeholders and feeds
# A placeholder is a gap in the graph, which must be filled for each run.
#
# [prices](node:prices) has the shape [[?]](shape:prices): a list of any length.

# %% [markdown] lang="zh"
# # 占位符与馈入
# 占位符是图中的一个空位，每次运行都要重新填入。
#
# [prices](node:prices) 的形状是 [[?]](shape:prices)，即任意长度的列表。

# %%
prices = tf.placeholder(tf.float32, [None])
net = tf.reduce_sum(prices)
gross = net * 1.5
sess = tf.Session()

# %% [markdown]
# ## Feeding
# The feed gives [prices](node:prices) the value [[2.0, 6.0]](value:prices). Then [net](node:net) is
# [8.0](value:net), and the result [12.0](printed:).

# %% [markdown] lang="zh"
# ## 馈入
# 馈入让 [prices](node:prices) 取值 [[2.0, 6.0]](value:prices)。于是 [net](node:net) 是
# [8.0](value:net)，结果是 [12.0](printed:)。

# %%
print(sess.run(gross, {prices: [2, 6]}))

# %% [markdown] role="predict"
# ## Once more
# The next run has no feed. What happens?
#
# - [The last feed is used again](printed: "12.0")
# - [The run fails](error: "InvalidArgumentError")
#
# ---
# It raises [InvalidArgumentError](error:). A feed lasts for one run.

# %% [markdown] lang="zh"
# ## 再来一次
# 下一次运行没有馈入。会怎样？
#
# - [沿用上一次的馈入](printed: "12.0")
# - [运行失败](error: "InvalidArgumentError")
#
# ---
# 它抛出 [InvalidArgumentError](error:)。馈入只对一次运行有效。

# %%
try:
    print(sess.run(gross))
except tf.errors.InvalidArgumentError:
    print("prices needs a value")

# %% [markdown] role="predict"
# ## Feeding the middle
# Now we feed `net`, which is not a placeholder, and leave `prices` empty.
#
# - [It fails again](error: "InvalidArgumentError")
# - [It gives 150](printed: "150.0")
#
# ---
# It gives [150.0](printed:). Almost any tensor can be fed. The feed cuts off everything
# before it, so [prices](skipped:prices) was not needed.

# %% [markdown] lang="zh"
# ## 从中间馈入
# 这次馈入并非占位符的 `net`，而不给 `prices` 任何值。
#
# - [还是失败](error: "InvalidArgumentError")
# - [得到 150](printed: "150.0")
#
# ---
# 结果是 [150.0](printed:)。几乎任何张量都可以被馈入。馈入切断了它上游的一切，所以不再需要
# [prices](skipped:prices)。

# %%
print(sess.run(gross, {net: 100}))

# %% [markdown] role="try"
# ## Try it
# Feed `prices` the table `[[2, 6]]`. Does the error come before the first op fires, or after? Then
# take the shape off the placeholder, and try again.

# %% [markdown] lang="zh"
# ## 试一试
# 给 `prices` 馈入二维的 `[[2, 6]]`。错误出现在第一个操作执行之前还是之后？然后去掉占位符的形状，
# 再试一次。
