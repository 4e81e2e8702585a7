"""jetcone's plugin for EDMarketConnector: the hooks that EDMC calls, all on Tk's thread."""
import logging
import tkinter as tk
from pathlib import Path
from tkinter import ttk

import timeout_session
from config import appname

# EDMC puts this folder on the path of every plugin, so the modules keep to a package.
from jetcone_edmc.navigator import Navigator
from jetcone_edmc.preferences import Tab, journal_folder, stored_settings
from jetcone_edmc.window import Window

VERSION = "0.2.0"
FOLDER = Path(__file__).resolve().parent

navigator = Navigator(FOLDER, timeout_session.new_session,
                      logging.getLogger(f"{appname}.{Path(__file__).parent.name}"))
window: Window | None = None
tab: Tab | None = None


def plugin_start3(plugin_dir: str) -> str:
    navigator.configure(stored_settings(), journal_folder())
    return "jetcone"


def plugin_app(parent: tk.Frame) -> tk.Frame:
    global window
    window = Window(parent, navigator)
    return window.frame


def plugin_prefs(parent: ttk.Notebook, cmdr: str, is_beta: bool) -> ttk.Frame:
    global tab
    tab = Tab(parent)
    return tab.frame


def prefs_changed(cmdr: str, is_beta: bool) -> None:
    if tab is not None:
        tab.store()
    navigator.configure(stored_settings(), journal_folder())


def journal_entry(cmdr: str, is_beta: bool, system: str, station: str, entry: object,
                  state: object) -> None:
    navigator.look()


def dashboard_entry(cmdr: str, is_beta: bool, entry: object) -> None:
    navigator.look()


def plugin_stop() -> None:
    if window is not None:
        window.close()
    navigator.close()
