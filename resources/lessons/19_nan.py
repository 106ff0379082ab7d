import tensorflow as tf

# %% [markdown] seed=0
# # Where a NaN comes from
# NaN means "not a number". It raises no error, and spreads to everything that is computed from it.
#
# This loss is a cross entropy, written by hand. The model is very sure of the right class: its
# [scores](node:scores) are 60 and -60.

# %% [markdown] lang="zh"
# # NaN 从哪里来
# NaN 的意思是“不是一个数”。它不会引发错误，却会传染给由它算出的一切。
#
# 这里的损失是手写的交叉熵。模型对正确的类别非常有把握：它的 [scores](node:scores) 是 60 和 -60。

# %%
scores = tf.Variable([60., -60.], name="scores")
truth = tf.constant([1., 0.], name="truth")
chances = tf.nn.softmax(scores)
logs = tf.log(chances)
terms = truth * logs
loss = -tf.reduce_sum(terms)
descent = tf.train.GradientDescentOptimizer
train = descent(0.1).minimize(loss)
sess = tf.Session()
sess.run(scores.initializer)

# %% [markdown] until="nan"
# ## First an infinity
# The smaller chance is too small for a float32, so [chances](node:chances) is
# [[1.0, 0.0]](value:chances). The logarithm of zero is minus infinity: [logs](node:logs) is
# [[0.0, -inf]](value:logs).

# %% [markdown] lang="zh"
# ## 先是无穷大
# 较小的那个概率小到 float32 无法表示，所以 [chances](node:chances) 是 [[1.0, 0.0]](value:chances)。
# 零的对数是负无穷：[logs](node:logs) 是 [[0.0, -inf]](value:logs)。

# %% [markdown] role="predict"
# ## Times zero
# The infinity belongs to the wrong class, so it is multiplied by 0. What is the loss?
#
# - [0: the prediction is perfect](printed: "-0.0")
# - [Infinity](printed: "inf")
# - [NaN](printed: "nan")
#
# ---
# It is [nan](printed:). Zero times infinity has no value, so [terms](node:terms) is
# [[0.0, nan]](value:terms), and their sum is NaN too.

# %% [markdown] lang="zh"
# ## 乘以零
# 这个无穷大属于错误的类别，所以要乘以 0。损失是多少？
#
# - [0：预测完全正确](printed: "-0.0")
# - [无穷大](printed: "inf")
# - [NaN](printed: "nan")
#
# ---
# 是 [nan](printed:)。零乘以无穷大没有意义，所以 [terms](node:terms) 是 [[0.0, nan]](value:terms)，
# 它们的和也就成了 NaN。

# %%
print(sess.run([loss, chances])[0])

# %% [markdown]
# ## It reaches the weights
# After one training step, [scores](node:scores) is [[nan, nan]](value:scores), and no more
# training can repair it. So look for the *first* op that gave an infinity or a NaN. Flowstep
# [names it](finding:first_nan) for you.

# %% [markdown] lang="zh"
# ## 传到了权重
# 训练一步之后，[scores](node:scores) 变成了 [[nan, nan]](value:scores)，再怎么训练也无法恢复。
# 所以要找的是*第一个*算出无穷大或 NaN 的操作。Flowstep 会替你[指出它](finding:first_nan)。

# %%
sess.run(train)
print(sess.run(scores))

# %% [markdown] role="challenge" by="edit" changes=1
# ## Try it
# Change how `logs` is computed, so that [loss](node:loss) is a number, and training leaves `scores`
# at [[60.0, -60.0]](value:scores).
#
# ---
# `tf.nn.log_softmax(scores)` gives the logarithms without ever computing the tiny chance.

# %% [markdown] lang="zh"
# ## 试一试
# 修改 `logs` 的算法，让 [loss](node:loss) 是一个正常的数，并且训练之后 `scores` 仍是
# [[60.0, -60.0]](value:scores)。
#
# ---
# `tf.nn.log_softmax(scores)` 直接算出对数，不必先算那个极小的概率。
