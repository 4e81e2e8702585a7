"""The plugin's part of EDMC's main window."""
import tkinter as tk
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from tkinter import filedialog

from .destination import Destination
from .display import OBJECTIVES, Display, describe
from .navigator import Navigator
from .stop_list import read_stops
from .worker import Worker

POLL_MS = 100
WIDTH = "240p"  # In points, so that it grows with EDMC's UI scale.
ALERT_COLOUR = "#e8262b"  # It shows on the light theme and on the dark ones.


class Window:
    def __init__(self, parent: tk.Frame, navigator: Navigator) -> None:
        self._navigator = navigator
        self._reader = Worker()
        self._shown: Display | None = None
        self._copied: object = None
        self.frame = frame = tk.Frame(parent)
        self._objective = tk.StringVar(frame, "jumps")
        self._destination = Destination(frame, navigator, lambda name: navigator.go([name]))

        frame.columnconfigure(1, weight=1)
        tk.Label(frame, text="To:").grid(row=0, column=0)
        self._destination.entry.grid(row=0, column=1, sticky="ew", pady=2)
        tk.Button(frame, text="Plot", pady=1, command=self._destination.submit).grid(
            row=0, column=2, padx=2)
        self._make_menu().grid(row=0, column=3)

        label = partial(tk.Label, frame, anchor="w", justify="left", wraplength=WIDTH)
        self._next, self._alert = label(cursor="hand2"), label(foreground=ALERT_COLOUR)
        self._action, self._progress, self._notes = label(), label(), label()
        self._next.bind("<Button-1>", lambda event: self._copy())
        self._offers = {objective: tk.Button(frame, anchor="w", relief="flat", pady=0, padx=1,
                                             highlightthickness=0,
                                             command=partial(navigator.choose, objective))
                        for objective in OBJECTIVES}
        for row, widget in enumerate((self._destination.choices, self._alert, self._next,
                                      self._action, self._progress, *self._offers.values(),
                                      self._notes), 1):
            widget.grid(row=row, columnspan=4, sticky="ew")
            widget.grid_remove()
        self._timer = frame.after(POLL_MS, self._poll)

    def close(self) -> None:
        self.frame.after_cancel(self._timer)

    def _make_menu(self) -> tk.Menubutton:
        navigator = self._navigator
        button = tk.Menubutton(self.frame, text="More", relief="raised", pady=2, takefocus=1)
        menu = button["menu"] = tk.Menu(button, tearoff=False)
        menu.add_command(label="Load stops...", command=partial(self._load_stops, False))
        menu.add_command(label="Load stops, in the best order...",
                         command=partial(self._load_stops, True))
        menu.add_separator()
        for objective, label in OBJECTIVES.items():
            menu.add_radiobutton(label=label, variable=self._objective, value=objective,
                                 command=partial(navigator.choose, objective))
        menu.add_separator()
        menu.add_command(label="Plot again from here", command=navigator.plot_again)
        menu.add_command(label="Skip the next stop", command=navigator.skip_stop)
        menu.add_command(label="Clear the route", command=navigator.clear)
        return button

    def _load_stops(self, any_order: bool) -> None:
        name = filedialog.askopenfilename(
            parent=self.frame, title="A list of stops", initialdir=Path.home(),
            filetypes=[("Lists and tables", ".txt .csv .tsv"), ("All files", "*")])

        def finish(stops: Future[list[str]]) -> None:
            try:
                self._navigator.go(stops.result(), any_order)
            except (OSError, ValueError) as error:
                self._navigator.mistake = f"{Path(name).name} cannot be used: {error}."

        if name and not self._reader.is_busy:
            self._reader.start(lambda: read_stops(Path(name)), finish)

    def _poll(self) -> None:
        self._timer = self.frame.after(POLL_MS, self._poll)
        self._reader.poll()
        self._destination.poll()
        self._navigator.poll()
        if journey := self._navigator.journey:
            self._objective.set(journey.objective)
        self._show(describe(self._navigator))
        self._copy_if_due()

    def _show(self, shown: Display) -> None:
        if shown == self._shown:
            return
        if shown.is_urgent and not (self._shown and self._shown.is_urgent):
            self.frame.bell()  # The pilot is looking at the game.
        self._shown = shown
        lines: dict[tk.Widget, str] = {
            self._next: shown.next_system and f"Next: {shown.next_system}",
            self._alert: shown.alert, self._action: shown.action, self._progress: shown.progress,
            self._notes: "\n".join(shown.notes),
            **{button: shown.offers.get(name, "") for name, button in self._offers.items()}}
        for widget, words in lines.items():
            widget["text"] = words
            if words:
                widget.grid()
            else:
                widget.grid_remove()

    def _copy_if_due(self) -> None:
        """Once for each arrival and new route. An old route is no cause while the game is shut."""
        pilot = self._navigator.pilot
        if pilot is None or self._shown is None:
            return
        occasion = pilot.arrived, self._shown.next_system
        if occasion != self._copied and (pilot.is_playing or self._copied is not None):
            self._copy()
        self._copied = occasion

    def _copy(self) -> None:
        if self._shown is not None and self._shown.next_system:
            self.frame.clipboard_clear()
            self.frame.clipboard_append(self._shown.next_system)
