"""The box for a destination, and its list of completions."""
import tkinter as tk
from collections.abc import Callable
from concurrent.futures import Future

from .navigator import Navigator
from .server import Away, Refused, Server
from .worker import Worker

LETTERS_MIN = 2


class Destination:
    """The caller places `entry` and `choices`, and calls poll() several times a second."""

    def __init__(self, parent: tk.Frame, navigator: Navigator, go: Callable[[str], None]) -> None:
        self._navigator, self._go = navigator, go
        self._worker = Worker()
        self._session = navigator.new_session()
        self._completed = ""
        self._is_awaited = False
        self.entry = tk.Entry(parent, exportselection=False)
        # EDMC's themes leave alone a background that is not the usual one, such as a list's white.
        self.choices = tk.Listbox(parent, exportselection=False, activestyle="none", takefocus=0,
                                  background=parent["background"])
        for sequence in "<Return>", "<KP_Enter>":
            self.entry.bind(sequence, self.submit)
        self.entry.bind("<Down>", lambda event: self._move(+1))
        self.entry.bind("<Up>", lambda event: self._move(-1))
        self.entry.bind("<Escape>", lambda event: self._offer([]))
        self.choices.bind("<ButtonRelease-1>", self.submit)

    @property
    def _typed(self) -> str:
        return " ".join(self.entry.get().split())

    def submit(self, event: object = None) -> str:
        name = next(map(self.choices.get, self._selected()), self._typed)
        self.entry.delete(0, tk.END)
        self.entry.insert(0, name)
        self._completed = name
        self._offer([])
        if name:
            self._go(name)
        return "break"  # EDMC binds Return too, to its Update button.

    def poll(self) -> None:
        self._worker.poll()
        typed, address = self._typed, self._navigator.settings.server
        if typed == self._completed:
            return
        self.choices.selection_clear(0, tk.END)
        if len(typed) < LETTERS_MIN or not address:
            self._completed = typed
            self._offer([])
        elif not self._worker.is_busy:
            self._completed = typed
            self._is_awaited = True
            self._worker.start(lambda: Server(address, self._session).complete(typed), self._take)

    def _take(self, names: Future[list[str]]) -> None:
        try:
            if self._is_awaited:
                self._offer(names.result())
        except (Away, Refused):
            self._offer([])  # A plot would say why.

    def _offer(self, names: list[str]) -> None:
        self._is_awaited = False
        self.choices.delete(0, tk.END)
        self.choices.insert(0, *names)
        self.choices["height"] = len(names)
        if names:
            self.choices.grid()
        else:
            self.choices.grid_remove()

    def _selected(self) -> list[int]:
        return [index for index in range(self.choices.size())
                if self.choices.selection_includes(index)]

    def _move(self, step: int) -> None:
        if count := self.choices.size():
            index = next(iter(self._selected()), -1 if step > 0 else 0)
            self.choices.selection_clear(0, tk.END)
            self.choices.selection_set((index + step) % count)
