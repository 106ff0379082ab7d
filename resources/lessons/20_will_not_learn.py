import tensorflow as tf

# %% [markdown] seed=0
# # A net that will not learn
# A program can run with no error and still learn nothing. The gradients show why.
#
# This net should learn XOR: is exactly one of two inputs on? It has two layers,
# [hidden](scope:hidden) and [out](scope:out), and all their weights start at zero.

# %% [markdown] lang="zh"
# # 学不会的网络
# 程序可以不报任何错，却什么也学不到。看看梯度就知道原因。
#
# 这个网络要学的是异或：两个输入里是否恰好有一个为 1。它有 [hidden](scope:hidden) 和 [out](scope:out)
# 两层，所有权重的初始值都是零。

# %%
tf.set_random_seed(1)
start = tf.zeros_initializer()
x = tf.constant(
    [[0., 0], [0, 1], [1, 0], [1, 1]], name="x")
y = tf.constant([[0.], [1], [1], [0]], name="y")
hidden = tf.layers.dense(
    x, 8, tf.tanh, name="hidden",
    kernel_initializer=start)
out = tf.layers.dense(
    hidden, 1, name="out",
    kernel_initializer=start)
loss = tf.losses.mean_squared_error(y, out)
descent = tf.train.GradientDescentOptimizer
train = descent(0.2).minimize(loss)
sess = tf.Session()
sess.run(tf.global_variables_initializer())

# %% [markdown] role="predict"
# ## Three hundred steps
# After training, we print the four answers. What are they?
#
# - [0 1 1 0: it has learned XOR](printed: "0.0 1.0 1.0 0.0")
# - [All 0: nothing has moved](printed: "0.0 0.0 0.0 0.0")
# - [All 0.5: it guesses the average](printed: "0.5 0.5 0.5 0.5")
#
# ---
# They are [0.5 0.5 0.5 0.5](printed:). The loss did fall at first, but only the bias of
# [out](scope:out) has learned. The net ignores its inputs.

# %% [markdown] lang="zh"
# ## 训练三百步
# 训练之后打印四个答案。它们是多少？
#
# - [0 1 1 0：学会了异或](printed: "0.0 1.0 1.0 0.0")
# - [全是 0：什么都没变](printed: "0.0 0.0 0.0 0.0")
# - [全是 0.5：只会猜平均值](printed: "0.5 0.5 0.5 0.5")
#
# ---
# 是 [0.5 0.5 0.5 0.5](printed:)。损失起初确实下降了，但学到东西的只有 [out](scope:out) 的偏置。
# 网络完全没有理会输入。

# %%
for _ in range(300):
    sess.run(train)
for [answer] in sess.run(out):
    print("%.1f" % abs(answer))

# %% [markdown]
# ## No gradient gets through
# The largest gradient for the weights of [hidden](scope:hidden) is [0.0](printed:). It has to flow
# back through the weights of [out](scope:out), which are zero. And those get no gradient either,
# because the hidden layer gives only zeros. Each layer waits for the other.

# %% [markdown] lang="zh"
# ## 梯度传不过去
# [hidden](scope:hidden) 的权重得到的梯度最大也只有 [0.0](printed:)。梯度回传时要乘以 [out](scope:out)
# 的权重，而它们是零。这些权重同样得不到梯度，因为隐藏层的输出全是零。两层都在等对方先动。

# %%
weights = tf.trainable_variables()[0]
[slope] = tf.gradients(loss, weights)
print(abs(sess.run(slope)).max())

# %% [markdown] role="challenge" by="edit" changes=1
# ## Try it
# Change one line, so that the four answers are [0.0](printed:1), [1.0](printed:2), [1.0](printed:3)
# and [0.0](printed:4).
#
# ---
# Start the weights at random, for example with `tf.glorot_uniform_initializer()`.

# %% [markdown] lang="zh"
# ## 试一试
# 只改一行，让四个答案变成 [0.0](printed:1)、[1.0](printed:2)、[1.0](printed:3) 和 [0.0](printed:4)。
#
# ---
# 让权重从随机值开始，例如用 `tf.glorot_uniform_initializer()`。
