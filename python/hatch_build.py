"""Puts the engine in the wheel, and tags the wheel for the platform that the engine's runtime needs."""

import os
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class EngineHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if "CLOCKTOWER_ENGINE" not in os.environ:
            raise RuntimeError("a wheel needs the engine; make it with packaging/build")
        platform = os.environ["CLOCKTOWER_PLATFORM"]
        build_data["force_include"][os.environ["CLOCKTOWER_ENGINE"]] = "clocktower/_engine"
        build_data["pure_python"] = platform == "any"
        build_data["tag"] = f"py3-none-{platform}"
