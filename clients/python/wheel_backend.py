"""Builds the wheel: make builds libjetcone, Hatchling packs it with the package, and auditwheel
adds the libraries that it needs."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import hatchling.build
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

build_sdist = hatchling.build.build_sdist


class AddLibrary(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        build = os.environ.get("JETCONE_BUILD", "build")
        library = f"{build}/libjetcone.so.0"
        subprocess.run(["make", f"-j{os.cpu_count()}", f"BUILD={build}", library], check=True)
        build_data["force_include"][library] = "jetcone/libjetcone.so"
        build_data["pure_python"] = False
        # ctypes loads it, so one wheel serves every version of Python.
        build_data["tag"] = f"py3-none-linux_{os.uname().machine}"


def build_wheel(wheel_directory: str, config_settings: dict[str, Any] | None = None,
                metadata_directory: str | None = None) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        bare = Path(scratch, hatchling.build.build_wheel(scratch))
        whole = Path(scratch, "whole")
        subprocess.run([sys.executable, "-m", "auditwheel", "repair", "--wheel-dir", whole, bare],
                       check=True)
        wheel, = whole.iterdir()
        Path(wheel_directory, wheel.name).write_bytes(wheel.read_bytes())
        return wheel.name
