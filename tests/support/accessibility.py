"""What axe-core can tell of a page."""

from axe_playwright_python.base import AXE_SCRIPT, AxeResults

# Axe takes a veiled page to have no text whose contrast could be judged. Of its long answer, little is worth carrying.
RUN_AXE = """async () => {
    const { veil = {} } = window;
    veil.disabled = true;
    const { violations, passes } = await axe.run({ resultTypes: ["violations"] });
    veil.disabled = false;
    return { violations, passed: passes.map(({ id }) => id) };
}"""


def check_with_axe(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    results = AxeResults(page.evaluate(RUN_AXE))
    assert not results.violations_count, results.generate_report()
    assert "color-contrast" in results.response["passed"]
