"""HParams keeps the type of each setting."""
import tensorflow as tf


def outcome(action):
    try:
        return action()
    except Exception as error:
        return type(error).__name__


settings = tf.contrib.training.HParams(rate=.1, steps=10, name="net", deep=False, sizes=[1, 2], nothing=None)
print(settings.parse("rate=1e-3,steps=7,name=a b, deep=true,sizes=[3, 4,5]"), "rate" in settings)
for text in "steps=1.5", "other=1", "rate", "rate=1,rate=2", "sizes=3", "steps=[1]", "deep=yes", "deep=0", "":
    print(text, outcome(lambda: settings.parse(text).deep))
for name, value in ("rate", 2), ("steps", 2.), ("steps", True), ("name", 1), ("nothing", 3), ("missing", 1):
    print(name, outcome(lambda: settings.set_hparam(name, value)), settings.get(name))
settings.add_hparam("extra", (1., 2.))
settings.del_hparam("nothing")
print(outcome(lambda: settings.add_hparam("rate", 1)), outcome(lambda: settings.get("rate", "text")))
print(settings.parse_json('{"steps": 3}').to_json(sort_keys=True), repr(settings))
print(tf.contrib.training.parse_values("a[1]=2,a[3]=4", {"a": int}))
