"""Where the text of a licence is. A zip links to it rather than paraphrase it."""

import re

_CREATIVE_COMMONS = re.compile(r"CC-(BY(?:-NC)?(?:-SA|-ND)?)-([1-4]\.0)", re.IGNORECASE)
_SPDX = (
    *("Apache-2.0", "BSD-2-Clause", "BSD-3-Clause", "MIT"),
    *("CDLA-Permissive-2.0", "etalab-2.0", "ODbL-1.0", "ODC-By-1.0", "PDDL-1.0"),
)


def licence_url(licence: str) -> str:
    """Empty for a licence that is neither a well-known SPDX identifier nor itself an address."""
    if match := _CREATIVE_COMMONS.fullmatch(licence):
        return f"https://creativecommons.org/licenses/{match[1].lower()}/{match[2]}/"
    if licence.upper() == "CC0-1.0":
        return "https://creativecommons.org/publicdomain/zero/1.0/"
    if re.fullmatch(r"https://[\w./%#?=&~+-]+", licence):
        return licence
    known = (name for name in _SPDX if name.casefold() == licence.casefold())
    return next((f"https://spdx.org/licenses/{name}.html" for name in known), "")
