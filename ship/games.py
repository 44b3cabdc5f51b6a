"""The two kinds of GAME: a stock game, and the folder of a CMake project."""

import shutil
from pathlib import Path

from ship.build import Builder
from ship.system import BUILD, ROOT, emptied
from ship.target import Game

STOCK = ("shooter", "horde", "flappy", "snake")


class StockGame:
    def __init__(self, name: str) -> None:
        self.id = "salvo" if name == "all" else name
        self.folder = BUILD / "games" / self.id

    def describe(self, tools: bool) -> Game:
        files = emptied(self.folder / "files")
        for name in [*STOCK, "launcher", *(["viewer"] if tools else [])] if self.id == "salvo" else [self.id]:
            shutil.copytree(ROOT / "games" / name / "assets", files / "share" / "salvo" / name)
        return Game(self.id, self.id.capitalize(), ROOT / "games" / self.id / "icon.png", files)

    def build(self, builder: Builder, link_inputs: Path) -> Path:
        return builder.stock_program(self.id, link_inputs)
