"""Copy a file into a folder, also where there is no `cp`."""

import shutil
from pathlib import Path

import typer


def main(file: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(file, folder)


if __name__ == "__main__":
    typer.run(main)
