"""Last stage: gather the files of the site, and check its links."""

from collections.abc import Callable, Mapping
from functools import partial

from generator.build.cache import EVIDENCE, Blobs, Files, within
from generator.build.datasets import Packed
from generator.build.page_steps import GROUPS, Made
from generator.build.request import Outcome, Request
from generator.build.steps import Step, run_step, run_steps
from generator.data_classes import immutable
from generator.digests import key
from generator.pages import links, parsing, search
from generator.pages.model import Chrome
from generator.problems import Problems, plural


@immutable
class Scans:
    pages: Mapping[str, links.PageLinks]


def assemble_site(packed: Packed) -> Outcome:
    context, request = packed.contents.context, packed.contents.context.request
    files, scans = _pages(packed)
    files |= packed.former
    for name, dataset in packed.results.items():
        evidence = within(context.computed[name], EVIDENCE)
        files |= dataset.files | {f"donnees/{name}/lignes/{part}": sha for part, sha in evidence.items()}
    records = {path: files.pop(path) for path in sorted(files) if path.startswith(search.RECORDS)}
    files |= _search_index(request, records)
    files |= _static_files(request, files)
    links.check(scans, files, request.problems, request.snapshot.root)
    return _outcome(packed, files)


def _pages(packed: Packed) -> tuple[Files, dict[str, links.PageLinks]]:
    contents, request = packed.contents, packed.contents.context.request
    menu = tuple((name, article.title.text) for name, article in contents.articles.items() if article.page)
    chrome = Chrome(contents.site, menu, request.drafts)
    common = key(contents.context.shared_key, chrome)
    steps = {
        f"{group.__name__}/{name}": Step((common, inputs), partial(_scanned, make))
        for group in GROUPS
        for name, inputs, make in group(packed, chrome)
    }
    files: Files = {}
    scans: dict[str, links.PageLinks] = {}
    for done in run_steps(request, "pages", Scans, steps).values():
        request.problems.extend(done.problems)
        files |= done.files
        scans |= done.value.pages if done.value else {}
    request.problems.stop_if_failed()
    return files, scans


def _scanned(make: Callable[[], Made], blobs: Blobs, problems: Problems) -> tuple[Scans, Files]:
    made, scans = dict(make()), {}
    for path in [path for path in made if path.endswith(".html")]:
        page = parsing.parse(made[path])
        scans[path] = links.scan(path, page)
        made.update(search.records(path, page))
    return Scans(scans), blobs.put_all(made.items())


def _search_index(request: Request, records: Files) -> Files:
    def work(blobs: Blobs, problems: Problems) -> tuple[None, Files]:
        return None, blobs.put_all(search.joined(map(blobs.read, records.values())))

    done = run_step(request, "search", type(None), Step((records,), work))
    request.problems.extend(done.problems)
    return done.files


def _static_files(request: Request, made: Files) -> Files:
    snapshot, sources = request.snapshot, {}
    for source in snapshot.under("content/static/"):
        path = source.removeprefix("content/static/")
        if ":" in path or any(f"{p}/".startswith(f"{path}/") or path.startswith(f"{p}/") for p in made):
            request.problems.error(source, 1, f"the site cannot have this file at {path!r}. Rename it.")
        else:
            sources[path] = snapshot.paths[source]

    def work(blobs: Blobs, problems: Problems) -> tuple[None, Files]:
        return None, blobs.put_all((path, source.read_bytes()) for path, source in sources.items())

    inputs = {path: snapshot.digest(source) for path, source in sources.items()}
    return run_step(request, "static", type(None), Step((inputs,), work)).files


def _outcome(packed: Packed, files: Files) -> Outcome:
    context, plan = packed.contents.context, packed.contents.context.plan
    written = (r for r in plan.releases.values() if f"data/{r.study}/chiffres.json" in plan.writes)
    news = [f"Wrote the frozen figures of {r.study}, version {r.version}." for r in written if r.version]
    if news or any(name == "data/versions.json" or "/history/" in name for name in plan.writes):
        news.append("Commit data/ before you deploy: it holds the frozen figures and their ledger.")
    articles = sum(not article.page for article in packed.contents.articles.values())
    contents = f"{plural(articles, 'article')} and {plural(len(packed.results), 'study')}"
    return Outcome(files, contents, plan.writes, tuple(news), context.settled, packed.contents.site.strict)
