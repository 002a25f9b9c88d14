"""What every page must pass in a browser."""

from axe_playwright_python.sync_playwright import Axe


def violations(page, rules=None, within=None):
    # Preloading makes axe fetch stylesheets, which a page opened as a file refuses with a console error.
    options = {"resultTypes": ["violations"], "preload": False} | ({"runOnly": rules} if rules else {})
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    # The full report takes longer to cross to Python than to make.
    run = "async ([within, options]) => (await axe.run(within ?? document, options)).violations"
    found = page.evaluate(run, [within, options])
    return [(rule["id"], node["html"][:200]) for rule in found for node in rule["nodes"][:3]]


def overflow(page):
    return page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")
