"""tf.gfile: what each function gives, and which error it raises."""
import os

import tensorflow as tf

gfile = tf.gfile


def show(title, action):
    try:
        print(title, repr(action()))
    except Exception as error:
        print(title, type(error).__name__)


def write(path, data=b"text"):
    with open(path, "wb") as file:
        file.write(data)


def content(path):
    with open(path, "rb") as file:
        return file.read()


def through(mode, action, data=b"one\r\ntwo\rtoo\nthree"):
    write("file", data)
    with gfile.GFile("file", mode) as file:
        result = action(file)
    return result, content("file")


for mode in "r", "rb", "w", "wb", "a", "r+", "w+", "a+", "rt", "x", "rU":
    show("read " + mode, lambda: through(mode, lambda file: file.read()))
    show("write " + mode, lambda: through(mode, lambda file: file.write("new")))
    show("tell " + mode, lambda: through(mode, lambda file: file.tell()))
    show("unused " + mode, lambda: through(mode, lambda file: (file.mode, file.name, file.size(), file.seekable())))
show("lines", lambda: through("r", lambda file: (file.readline(), file.tell(), file.readlines(), file.readline())))
show("binary lines", lambda: through("rb", lambda file: (file.next(), list(file))))
show("parts", lambda: through("r", lambda file: (file.read(2), file.read(0), file.read(n=3), file.read(99))))
show("seek", lambda: through("r", lambda file: (file.seek(3), file.seek(2, 1), file.tell(), file.seek(-2, 2),
                                                file.read(), file.seek(position=1), file.read(1))))
for place in (), (-1,), (99,), (0, 3), (1, 0, 1):
    show("seek to %s" % (place,), lambda: through("r", lambda file: (file.seek(*place), file.tell())))
show("seek to write", lambda: through("w", lambda file: file.seek(0)))
show("negative count", lambda: through("r", lambda file: file.read(-2)))
show("read again", lambda: through("r", lambda file: (file.read(), file.close(), file.read(3))))
show("write again", lambda: through("w", lambda file: (file.write("a"), file.close(), file.write("b"))))
show("write and read", lambda: through("w+", lambda file: (file.write("ab"), file.flush(), file.read(), file.tell())))
show("append", lambda: through("a", lambda file: (file.write(b"ab"), file.tell())))
show("write a number", lambda: through("w", lambda file: file.write(3)))
show("no UTF-8", lambda: through("r", lambda file: file.read(), b"\xff"))
show("flush unused", lambda: (gfile.GFile("unused", "w").flush(), os.path.exists("unused")))
show("dropped", lambda: (gfile.GFile("dropped", "w").write("kept"), content("dropped")))
show("absent", lambda: gfile.GFile("absent").read())
show("size of absent", lambda: gfile.GFile("absent").size())
show("no folder", lambda: gfile.GFile("absent/file", "w").write(""))

os.makedirs("top/inner/deep")
os.makedirs("empty")
for path in "top/a.txt", "top/b.txt", "top/.hidden", "top/inner/c.txt", "top/[x].csv":
    write(path)
show("read a folder", lambda: gfile.GFile("top").read())
show("write a folder", lambda: gfile.GFile("top", "w").write(""))
for pattern in ("top/*", "top/*/*.txt", "to?", "top", "top/", "top/*/", "./top/a.*", "top/../top/a.*",
                "top/[ab].txt", "top/[^a].txt", "top/[x].csv", r"top/\[x\].csv", "absent/*", "absent", "absent/a",
                "", "*/a.txt", "top/a.txt/*", "top/**/c.txt", ["top/a.txt", "top/a.*"], ("top/b.*",), []):
    show("glob %r" % (pattern,), lambda: sorted(gfile.Glob(filename=pattern)))
for path in "top", "top/a.txt", "absent", "", b"top", "top/a.txt/b", None, 3:
    show("exists %r" % (path,), lambda: gfile.Exists(filename=path))
    show("is a folder %r" % (path,), lambda: gfile.IsDirectory(dirname=path))
    show("list %r" % (path,), lambda: sorted(tf.io.gfile.listdir(path=path)))
    show("walk %r" % (path,), lambda: sorted((top, sorted(folders), sorted(files))
                                             for top, folders, files in gfile.Walk(top=path)))
show("walk upwards", lambda: [top for top, _, _ in gfile.Walk("top", in_order=False)])
show("walk downwards", lambda: [top for top, _, _ in tf.io.gfile.walk("top", topdown=True)])
os.symlink("../top/inner", "empty/link")
show("walk a link", lambda: [top for top, _, _ in gfile.Walk("empty")])
os.remove("empty/link")
for path in "top", "top/a.txt", "made", "made2/b", "top/a.txt/b", "":
    show("MkDir %r" % path, lambda: (gfile.MkDir(dirname=path), os.path.isdir(path)))
    show("MakeDirs %r" % path, lambda: (gfile.MakeDirs(dirname=path), os.path.isdir(path)))
for source, target, overwrite in [("file", "new", False), ("file", "top/a.txt", False), ("file", "top/a.txt", True),
                                  ("absent", "other", False), ("file", "absent/new", False), ("file", "top", True)]:
    for function in gfile.Copy, tf.io.gfile.rename:
        write("file", b"moved")
        show("%s to %s" % (source, target), lambda: (function(source, target, overwrite=overwrite), content(target)))
        if os.path.exists("new"):
            os.remove("new")
show("rename a folder", lambda: gfile.Rename(oldname="made", newname="top", overwrite=True))
show("rename a folder", lambda: gfile.Rename(oldname="made", newname="empty", overwrite=True))
for path in "absent", "top", "top/b.txt":
    show("remove " + path, lambda: gfile.Remove(filename=path))
for path in "absent", "top/a.txt", "top":
    show("remove all " + path, lambda: (gfile.DeleteRecursively(dirname=path), os.path.exists(path)))
