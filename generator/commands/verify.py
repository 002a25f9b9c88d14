from pathlib import Path

import click

from generator.commands.shared import reporting, root_option
from generator.terminal.text import printable


@click.command("verify")
@click.argument("archive", metavar="ZIP", type=click.Path(path_type=Path))
@root_option
def command(archive: Path, root: Path) -> None:
    """Check a dataset's checksums.

    Every file must match SHA256SUMS, the evidence must give the fingerprint in chiffres.json, and the zip
    must match the .sha256 beside it, if there is one. Nothing is extracted or run. A relative ZIP is looked
    for in the current folder, then in the publication.

    \b
    Example:
      marbre verify site/donnees/tri/tri-v1.zip
    """
    from generator.datasets.verify import verify
    from generator.problems import Problem, ProblemError

    path = root / archive if not archive.exists() and (root / archive).exists() else archive
    with reporting() as problems:
        if not path.is_file():
            raise ProblemError(
                Problem(str(path), 1, "there is no such file. Give the path of a dataset's zip.")
            )
        found = verify(path, problems)
    download = f"matches {path.name}.sha256" if found.checksum_file else "compare it with the dataset's page"
    lines = [
        f"{path.name} is intact: study {found.study}, version {found.version}, {found.files} files.",
        f"SHA-256      {found.sha256} ({download})",
        f"Fingerprint  {found.fingerprint}",
        *(f"Withheld     {name} (counted in the fingerprint, not checked)" for name in found.withheld),
    ]
    click.echo(printable("\n".join(lines)))
