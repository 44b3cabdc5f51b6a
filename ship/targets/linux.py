"""Linux: the program, with its assets beside it and the replaceable libraries in lib/."""

import shutil
from pathlib import Path

from ship.system import install_packages, run
from ship.target import Built, Game

ARCHIVE = "tar.gz"
ARCHIVE_HAS_FOLDER = True


def install_tools() -> list[str]:
    install_packages("ship-linux")
    return []


def before_linking(game: Game, folder: Path) -> None:
    """A Linux program holds no icon or title."""


def package(built: Built, folder: Path) -> None:
    shutil.copytree(built.game.files, folder, dirs_exist_ok=True)
    shutil.copy(built.game.icon, folder / "icon.png")
    (folder / "lib").mkdir(exist_ok=True)
    copies = {file: folder / "lib" / file.name for file in built.shared_libraries}
    copies[built.program] = folder / built.game.id
    for file, copy in copies.items():
        run(f"strip {file.name}", "strip", "--strip-unneeded", "-o", copy, file)
