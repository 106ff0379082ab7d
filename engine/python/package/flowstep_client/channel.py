"""Messages between the two processes, over a pair of sockets that has no name. Both ends use this file."""
import array
import os
import pickle
import socket
import struct
from typing import Any, List, Optional, Tuple

HEADER = struct.Struct("<Q")
PROTOCOL = 4  # The latest that Python 3.6 reads.
DESCRIPTOR_BYTES = array.array("i").itemsize

PackedArray = Tuple[str, Tuple[int, ...], Any]


class Channel:
    def __init__(self, descriptor: int) -> None:
        os.set_inheritable(descriptor, False)
        self._socket = socket.socket(socket.AF_UNIX, socket.SOCK_STREAM, 0, descriptor)
        self._socket.settimeout(None)
        self._attached: Optional[int] = None

    @staticmethod
    def pair() -> Tuple["Channel", "Channel"]:
        one, other = socket.socketpair()
        return Channel(one.detach()), Channel(other.detach())

    def fileno(self) -> int:
        return self._socket.fileno()

    def close(self) -> None:
        self._socket.close()

    def send(self, message: Any, attached: Optional["Channel"] = None) -> None:
        """`attached` goes to the other process, and is closed in this one."""
        data = pickle.dumps(message, PROTOCOL)
        header = HEADER.pack(len(data))
        if attached is not None:
            rights = socket.SOL_SOCKET, socket.SCM_RIGHTS, array.array("i", [attached.fileno()])
            header = header[self._socket.sendmsg([header], [rights], socket.MSG_NOSIGNAL):]
            attached.close()
        self._socket.sendall(header + data, socket.MSG_NOSIGNAL)

    def await_message(self) -> None:
        """Takes nothing, so a signal's exception may leave it."""
        self._socket.recv(1, socket.MSG_PEEK)

    def receive(self) -> Any:
        """Raises EOFError if the other end has gone."""
        start, extras, _, _ = self._socket.recvmsg(HEADER.size, socket.CMSG_SPACE(DESCRIPTOR_BYTES))
        for _, _, descriptors in extras:
            self._attached = array.array("i", descriptors)[0]
        size, = HEADER.unpack(start + self._read(HEADER.size - len(start)))
        return pickle.loads(self._read(size))

    def take_attached(self) -> "Channel":
        descriptor, self._attached = self._attached, None
        assert descriptor is not None
        return Channel(descriptor)

    def _read(self, size: int) -> bytearray:
        data = bytearray(size)
        rest = memoryview(data)
        while rest:
            count = self._socket.recv_into(rest)
            if count == 0:
                raise EOFError
            rest = rest[count:]
        return data


def pack(values: Any) -> List[PackedArray]:
    """The pickles of two versions of NumPy do not fit each other, so arrays travel as plain data."""
    import numpy as np
    packed: List[PackedArray] = []
    for value in values:
        each = np.array(value, object) if isinstance(value, (str, bytes)) else np.asarray(value)
        if each.dtype.type.__name__ == "bfloat16":  # Flowstep has no such type, and a float32 loses nothing of it.
            each = each.astype(np.float32)
        if each.dtype.kind in "OSU":
            packed.append(("O", each.shape, [_as_bytes(item) for item in each.flat]))
        else:  # A quantized type is a record of one field.
            packed.append(((each.dtype[0] if each.dtype.names else each.dtype).str, each.shape, each.tobytes()))
    return packed


def _as_bytes(item: Any) -> bytes:
    if not isinstance(item, (str, bytes)):
        raise TypeError(f"A tensor of strings cannot hold {item!r}.")
    return item.encode() if isinstance(item, str) else bytes(item)


def unpack(packed: List[PackedArray]) -> List[Any]:
    import numpy as np
    return [(np.array(data, object) if dtype == "O" else np.frombuffer(data, dtype).copy()).reshape(shape)
            for dtype, shape, data in packed]
