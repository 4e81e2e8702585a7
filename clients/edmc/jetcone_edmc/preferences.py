"""The settings, in EDMC's configuration and on a tab of its dialog."""
import tkinter as tk
from pathlib import Path
from tkinter import ttk

import myNotebook as nb
from config import config

from .settings import SWITCHES, WHAT_IS_SENT, Settings

PREFIX = "jetcone_"


def stored_settings() -> Settings:
    switches = {name: config.get_bool(PREFIX + name, default=getattr(Settings, name))
                for name in SWITCHES}
    return Settings(config.get_str(PREFIX + "server") or "", **switches)


def journal_folder() -> Path | None:
    """The one that EDMC follows. On Linux it has no default, and spells that "None"."""
    folder = config.get_str("journaldir") or config.default_journal_dir
    return Path(folder).expanduser() if folder not in ("", "None") else None


class Tab:
    def __init__(self, parent: ttk.Notebook) -> None:
        settings = stored_settings()
        self.frame = frame = nb.Frame(parent)
        self._server = tk.StringVar(frame, settings.server)
        self._switches = {name: tk.BooleanVar(frame, getattr(settings, name)) for name in SWITCHES}

        frame.columnconfigure(0, weight=1)
        widgets = [
            nb.Label(frame, text="Server, such as https://routes.example or 127.0.0.1:8080"),
            nb.EntryMenu(frame, textvariable=self._server),
            *(nb.Checkbutton(frame, text=label, variable=self._switches[name])
              for name, label in SWITCHES.items()),
            nb.Label(frame, text=WHAT_IS_SENT, wraplength="560p", justify="left"),
        ]
        for widget in widgets:
            widget.grid(sticky="ew", padx=10, pady=4)

    def store(self) -> None:
        config.set(PREFIX + "server", self._server.get().strip())
        for name, switch in self._switches.items():
            config.set(PREFIX + name, switch.get())
