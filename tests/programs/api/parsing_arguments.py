"""Edge cases of the string ops, of parsing and of tables."""
import tensorflow as tf

Fixed, Sequence = tf.FixedLenFeature, tf.FixedLenSequenceFeature
Pairs = tf.lookup.KeyValueTensorInitializer
ages = tf.train.Feature(int64_list=tf.train.Int64List(value=[30, 40]))
record = tf.train.Example(features=tf.train.Features(feature={"ages": ages})).SerializeToString()
story = tf.train.SequenceExample(feature_lists=tf.train.FeatureLists(
    feature_list={"ages": tf.train.FeatureList(feature=[ages, ages])})).SerializeToString()


def show(label, make):
    """Prints the values, or the error and whether it came when the graph was built."""
    stage = "build"
    try:
        with tf.Graph().as_default() as graph, tf.Session() as sess:
            tensors = make()
            stage, count = "run", len(graph.get_operations())
            sess.run(tf.tables_initializer())
            print(label, count, sess.run(tensors))
    except Exception as error:
        print(label, stage, type(error).__name__)


grid = [["a", "b"], ["c", "d"]]
show("join any rank", lambda: tf.reduce_join(tf.placeholder_with_default(grid, None), separator="-"))
show("join axis twice", lambda: tf.reduce_join(grid, [0, 0]))
show("join absent axis", lambda: tf.reduce_join(grid, tf.placeholder_with_default(2, [])))
show("split never", lambda: tf.strings.split([" a b"], maxsplit=0).values)
show("split once", lambda: tf.strings.split(["a "], maxsplit=1).values)
show("two separators", lambda: tf.string_split(["a"], ",", delimiter=","))
show("negative length", lambda: [tf.substr("word", 1, -1, unit=unit) for unit in ("BYTE", "UTF8_CHAR")])
show("open positions", lambda: tf.substr(["ab", "cd"], tf.placeholder_with_default([0, 1], [None]), [1, 1]))
show("absent group", lambda: tf.regex_replace("word", "(o)", r"<\1\2>"))
show("vector pattern", lambda: tf.strings.regex_full_match("word", ["word"]))
show("base64 with a space", lambda: tf.decode_base64("YQ "))
show("bytes as text", lambda: tf.as_string(tf.constant(1, tf.uint8)))
show("signed integer", lambda: tf.string_to_number("+1", tf.int32))
for text in "+1.5", " ", "infinity", "1" * 32:
    show(repr(text), lambda: tf.string_to_number(input=text))
show("csv of bools", lambda: tf.decode_csv("1", [[True]]))
show("long delimiter", lambda: tf.decode_csv("1", [[1]], "::"))
show("raw by keyword", lambda: tf.decode_raw(bytes=b"\1\0", out_type=tf.int16, little_endian=False))
show("no features", lambda: tf.parse_example([record], {}))
show("open shape", lambda: tf.parse_example([record], {"ages": Fixed([None], tf.int64)}))
show("int32 feature", lambda: tf.parse_example([record], {"ages": Fixed([2], tf.int32)}))
show("padding", lambda: tf.parse_example([record, b""], {"ages": Sequence([], tf.int64, True, [7])}))
show("default of another shape", lambda: tf.parse_single_example(
    b"", {"ages": Fixed([2], tf.int64, tf.constant([[1, 2]], tf.int64))}))
show("too many names", lambda: tf.parse_example([record], {"ages": Fixed([2], tf.int64)}, example_names=["x", "y"]))
show("named example", lambda: tf.parse_single_example(
    record, {"ages": tf.VarLenFeature(tf.int64)}, example_names="x")["ages"].indices)
show("steps alone", lambda: tf.parse_single_sequence_example(story, None, {"ages": Sequence([2], tf.int64)})[1])
show("steps with a default", lambda: tf.parse_single_sequence_example(
    story, None, {"ages": Sequence([2], tf.int64, True, 1)}))
show("other keys", lambda: tf.lookup.StaticHashTable(Pairs(["a"], [1]), 0).lookup(tf.constant([1])))
show("vector default", lambda: tf.lookup.StaticHashTable(Pairs(["a"], [1]), [0]).size())
show("too few values", lambda: tf.lookup.StaticHashTable(Pairs(["a", "b"], [1]), 0).size())
show("table in a branch", lambda: tf.cond(
    tf.constant(False), lambda: tf.lookup.StaticHashTable(Pairs(["a"], [1]), 0).lookup(tf.constant("a")), lambda: 5))
