"""libjetcone's functions, as <jetcone/jetcone.h> declares them. ctypes lets go of the GIL for each.
"""

import ctypes
import json
import threading
from collections.abc import Generator
from ctypes import POINTER, byref, c_bool, c_char, c_char_p, c_double, c_size_t, c_uint, c_void_p
from pathlib import Path
from typing import Any

from ._errors import Error, refusal

Cancelled = ctypes.CFUNCTYPE(c_bool, c_void_p)


class Failure(ctypes.Structure):
    _fields_ = [("code", c_char_p), ("message", c_char * 768)]


class Limits(ctypes.Structure):
    _fields_ = [("time_s", c_double), ("memory_bytes", c_size_t), ("threads", c_uint)]


class Question(ctypes.Structure):
    _fields_ = [("endpoint", c_char_p), ("request", c_char_p), ("limits", POINTER(Limits)),
                ("cancelled", Cancelled), ("context", c_void_p)]


_library = ctypes.CDLL(str(Path(__file__).with_name("libjetcone.so")))


def _function(name: str, result: Any, *arguments: Any) -> Any:
    function = _library[name]
    function.restype, function.argtypes = result, arguments
    return function


def _fallible(name: str, *arguments: Any) -> Any:
    """Each ends with a pointer to its result, and one to its error."""
    return _function(name, c_uint, *arguments, c_void_p, POINTER(Failure))


open_store = _fallible("jetcone_open", c_char_p)
pin = _fallible("jetcone_pin", c_void_p)
ask = _fallible("jetcone_ask", c_void_p, POINTER(Question))
changes = _fallible("jetcone_changes", c_void_p, c_char_p, c_size_t)
arrow = _fallible("jetcone_arrow", c_void_p, POINTER(c_double), c_char_p, c_char_p)
close_store = _function("jetcone_close", None, c_void_p)
unpin = _function("jetcone_unpin", None, c_void_p)
cursor = _function("jetcone_cursor", c_char_p, c_void_p)
_free = _function("free", None, c_void_p)

VERSION: str = _function("jetcone_version", c_char_p)().decode()


def text(value: str) -> bytes:
    """C would silently stop at a NUL."""
    if "\0" in value:
        raise Error("bad_request", f"leave the NUL out of {value!r:.100}")
    return value.encode(errors="surrogateescape")


def call(function: Any, *arguments: Any) -> None:
    failure = Failure()
    if function(*arguments, failure) != 0:
        raise Error(failure.code.decode(), failure.message.decode(errors="replace"))


def handle(function: Any, *arguments: Any) -> c_void_p:
    result = c_void_p()
    call(function, *arguments, byref(result))
    return result


def reply(function: Any, *arguments: Any) -> Any:
    result = c_char_p()
    try:
        status = function(*arguments, byref(result), None)
        if (body := result.value) is None:
            raise Error("out_of_memory", "out of memory")
    finally:
        _free(result)
    if status != 0:
        raise refusal(json.loads(body))
    return json.loads(body)


def _watch(raised: list[BaseException]) -> Generator[bool, object, None]:
    """Whether a signal's handler has raised an exception.

    Python runs handlers as soon as C calls back. In a function that would be before any `try`, and
    ctypes would drop the exception. A generator resumes inside its `try`.
    """
    try:
        while True:
            yield False
    except GeneratorExit:
        return
    except BaseException as exception:
        raised.append(exception)
    while True:
        yield True


def interruptible_reply(view: c_void_p, question: Question) -> Any:
    """Ctrl-C, or any handler that raises, cancels the plot."""
    raised: list[BaseException] = []
    if threading.current_thread() is threading.main_thread():
        watcher = _watch(raised)
        next(watcher)
        question.cancelled = Cancelled(watcher.send)
    try:
        return reply(ask, view, question)
    finally:
        if raised:
            raise raised.pop() from None
