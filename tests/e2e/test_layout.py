"""The sources keep to the layers of docs/design.md, and the docs' links lead somewhere."""
import graphlib
import re
import subprocess

import pytest

from harness import ROOT, some

DOCS = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def layers():
    """For each folder, all that it may include. A row can name only the rows above it."""
    section = (ROOT / "docs/design.md").read_text().split("## Layers")[1].split("\n## ")[0]
    allowed = {}
    for folder, uses in re.findall(r"^\| `(\w+)` \|.*\|(.*)\|$", section, re.MULTILINE):
        allowed[folder] = {folder}.union(*(allowed[used] for used in re.findall(r"\w+", uses)))
    allowed["library"].add("jetcone")
    return allowed


def test_includes_point_down_the_layers():
    allowed = layers()
    assert set(allowed) == {folder.name for folder in (ROOT / "src").iterdir()}
    upward = [(source.name, included) for source in ROOT.glob("src/*/*.[ch]")
              for included in re.findall(r'#include "([^"]+)"', source.read_text())
              if included.split("/")[0] not in allowed[source.parent.name]]
    assert upward == []


def test_no_modules_include_each_other():
    uses = {}
    for source in some(ROOT.glob("src/*/*.[ch]")):
        module = f"{source.parent.name}/{source.stem}"
        included = set(re.findall(r'#include "([^"]+)\.h"', source.read_text()))
        uses.setdefault(module, set()).update(included - {module})
    assert len(list(graphlib.TopologicalSorter(uses).static_order())) >= len(uses)


def test_no_name_means_two_things():
    """The compiler objects if two headers declare one name differently."""
    headers = some(sorted(ROOT.glob("src/*/*.h")))
    flags = subprocess.run(["pkg-config", "--cflags", "jansson", "libcurl", "libmicrohttpd"],
                           stdout=subprocess.PIPE, text=True, check=True).stdout.split()
    compiler = subprocess.run(
        ["cc", "-std=c11", "-D_GNU_SOURCE", "-Werror", "-Wredundant-decls", "-fsyntax-only",
         f"-I{ROOT}/src", f"-I{ROOT}/include", *flags, "-xc", "-"],
        input="".join(f'#include "{header}"\n' for header in headers),
        stderr=subprocess.PIPE, text=True)
    assert (compiler.returncode, compiler.stderr) == (0, "")


def test_searches_share_one_scan_and_never_ask_for_the_objective():
    def users(pattern, *folders):
        return {source.name for folder in folders for source in ROOT.glob(f"src/{folder}/*.[ch]")
                if re.search(pattern, source.read_text())}

    searches = ("graph", "bound", "search", "field", "beam")
    assert users(r"jc_scan_start", *searches, "plan") == {"neighbours.c"}
    assert users(r"->objective|JC_LEAST_(TIME|FUEL)", *searches, "plan") == {"objectives.c"}
    assert users(r"times(\.|->)|scoop_rate", *searches) == set()


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", DOCS, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^):#]*)(?:#([^)]+))?\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
