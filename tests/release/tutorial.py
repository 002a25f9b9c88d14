"""Follows docs/tutorial.md, block by block."""

import shlex
import shutil

from tests.docs.manual import blocks


def follow(install, folder):
    """Gives the folder in which the tutorial ends."""
    output = ""
    for block in blocks("docs/tutorial.md"):
        if block.language == "sh":
            folder, output = _run(install, folder, block.text)
        elif block.language == "text":
            for line in block.text.splitlines():
                assert _squeezed(line) in _squeezed(output), f"{block}: {line!r} is not in\n{output}"
        elif block.language == "diff":
            _patch(folder / block.file, block.text)
        else:
            assert block.file, f"{block}: this block is neither run nor saved"
            (folder / block.file).write_text(block.text, encoding="utf-8")
    return folder


def _run(install, folder, script):
    output = ""
    for line in script.splitlines():
        program, *arguments = shlex.split(line, comments=True)
        if program == "cd":
            folder /= arguments[0]
        elif program == "cp":
            shutil.copy(*(folder / name for name in arguments))
        else:
            output += install.run(program, *arguments, cwd=folder, code=int(line.endswith("# stops")))
    return folder, output


def _patch(path, diff):
    lines, text = diff.splitlines(keepends=True), path.read_text(encoding="utf-8")
    old, new = ("".join(line[1:] for line in lines if line[0] != other) for other in "+-")
    assert text.count(old) == 1, f"{path.name} does not hold {old!r}"
    path.write_text(text.replace(old, new), encoding="utf-8")


def _squeezed(text):
    return " ".join(text.split())
