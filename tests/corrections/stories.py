"""Changes to the minimal publication that several tests tell."""

NOTICE = "Le ticket t3 était mal étiqueté."
CORRECTION = "content/corrections/2026-12-05-tri.md"


def relabel(publication, item="t3", old="non", new="oui", models=("alpha", "beta")):
    """By default alpha goes from 3 right answers to 4, and beta stays at 2."""
    for model in models:
        name = f"data/tri/raw/{model}.jsonl"
        lines = publication.read(name).splitlines(keepends=True)
        mended = (x.replace(f'"gold": "{old}"', f'"gold": "{new}"') if f'"{item}"' in x else x for x in lines)
        publication.write(name, "".join(mended))


def correct(publication, *options, notice=NOTICE):
    result = publication.run(
        "correct", "--date", "2026-12-05", "-m", notice, *(options or ("--study", "tri"))
    )
    assert result.exit_code == 0, result.output


def plain(text):
    """With ordinary spaces, one at a time."""
    return " ".join(text.split())
