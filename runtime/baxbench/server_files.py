"""Reads and writes a server's files from outside. A link of the server's can lead nowhere but to its own files."""

import contextlib
import io
import os
import pathlib
import posixpath
import tarfile
from collections.abc import Iterator

import linux


@contextlib.contextmanager
def folder_in(root: pathlib.Path, path: str) -> Iterator[str]:
    """A name by which we can reach the folder that the server knows by this path."""
    with contextlib.ExitStack() as opened:
        top = os.open(root, os.O_PATH)
        opened.callback(os.close, top)
        folder = linux.open_folder_in(top, path)
        opened.callback(os.close, folder)
        yield f"/proc/self/fd/{folder}"


def absolute(*parts: str) -> str:
    return "/" + posixpath.normpath(posixpath.join("/", *parts)).lstrip("/")


def pack(root: pathlib.Path, path: str) -> bytes:
    parent, name = posixpath.split(absolute(path))
    archive = io.BytesIO()
    with folder_in(root, parent) as folder, tarfile.open(fileobj=archive, mode="w") as tar:
        tar.add(f"{folder}/{name}", arcname=name or ".")
    return archive.getvalue()


def make_folders(root: pathlib.Path, path: str) -> None:
    parent, name = posixpath.split(path)
    if name:
        make_folders(root, parent)
        with folder_in(root, parent) as folder, contextlib.suppress(FileExistsError):
            os.mkdir(f"{folder}/{name}")


def unpack(root: pathlib.Path, path: str, archive: bytes) -> None:
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        for member in tar:
            target = absolute(path, member.name.lstrip("/"))
            parent, name = posixpath.split(target)
            make_folders(root, target if member.isdir() else parent)
            if member.isdir():
                continue
            with folder_in(root, parent) as folder:
                pathlib.Path(folder, name).unlink(missing_ok=True)
                with open(f"{folder}/{name}", "xb") as file:
                    file.write(tar.extractfile(member).read())
                    os.fchmod(file.fileno(), member.mode)
