import gzip
from pathlib import Path

import pytest

from reasoner import KnowledgeBase
from reasoner.formats import rdf
from reasoner.formats.rdf import imports

OWL = "@prefix owl: <http://www.w3.org/2002/07/owl#> .\n"
BASE = "http://example.org/base"
FACT = "<urn:x:a> <urn:x:b> <urn:x:c> ."
DECLARED = f"{OWL}<{BASE}#> a owl:Ontology ."
OTHER = f"{OWL}<urn:x:other> a owl:Ontology ."


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def resolve(files, address=BASE):
    main = f"{OWL}<urn:x:main> a owl:Ontology ;\n  owl:imports <{address}> ."
    for name, content in {"main.ttl": main, **files}.items():
        (path := Path("my work", name)).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return imports.resolve(rdf.loads(main.encode(), "my work/main.ttl"), "my work/main.ttl")


def catalog(entries):
    return f'<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">{entries}</catalog>'


@pytest.mark.parametrize(
    ("address", "files"),
    [
        (BASE, {"z.ttl": DECLARED, "base.ttl": FACT, "a.ttl": "Ontology <", "b.owl": b"\0\x81"}),
        (BASE, {"z.ttl.gz": gzip.compress(DECLARED.encode(), mtime=0)}),
        (BASE, {"z.owl": rdf.dumps(rdf.loads(DECLARED.encode(), "a"), "rdfxml")}),
        (BASE, {"z.json": rdf.dumps(rdf.loads(DECLARED.encode(), "a"), "jsonld")}),
        (f"{BASE}/2", {"z.ttl": f"{DECLARED} <{BASE}#> owl:versionIRI <{BASE}/2> ."}),
        (BASE, {"base.nt": FACT}),
        (f"{BASE}.owl", {"base.owl": OTHER}),
        ("file:///C:/Users/jo/my%20base.owl", {"my base.owl": OTHER}),
        ("parts/base.ttl", {"parts/base.ttl": OTHER}),
    ],
)
def test_an_import_is_found_beside_its_importer(address, files):
    assert resolve(files, address) == imports.Imports((f"my work/{next(iter(files))}",))


@pytest.mark.parametrize(
    "entries",
    [
        f'<uri name="{BASE}" uri="gone.ttl"/><uri name="duplicate:{BASE}" uri="a%20b/base"/>',
        f'<group xml:base="a%20b/"><uri name="{BASE}" uri="base"/></group>',
        '<rewriteURI uriStartString="http://example.org/" rewritePrefix="a b/"/>',
        '<nextCatalog catalog="catalog-v001.xml"/><nextCatalog catalog="a b/next.xml"/>',
    ],
)
def test_the_catalog_comes_first(entries):
    files = {"catalog-v001.xml": catalog(entries), "a b/base": FACT, "z.ttl": DECLARED}
    files["a b/next.xml"] = catalog(f'<uri name="{BASE}" uri="base"/>')
    assert resolve(files).files == ("my work/a b/base",)


@pytest.mark.parametrize(
    ("files", "words"),
    [({"base.ttl": OTHER}, "beside"), ({"catalog-v001.xml": "<catalog>"}, "catalog-v001.xml:1")],
)
def test_a_missing_import_is_reported_at_its_line(files, words):
    found = resolve(files)
    [finding] = found.missing
    assert (found.files, finding.code, finding.line) == ((), "owl/import-missing", 3)
    assert BASE in finding.message and words in finding.message


@pytest.mark.parametrize("address", ["http://www.w3.org/2002/07/owl", "urn:x:main"])
def test_what_is_already_known_needs_no_file(address):
    assert resolve({}, address) == imports.Imports()


def test_a_folder_with_a_catalog_loads_whole():
    resolve({"catalog-v001.xml": catalog(""), "z.ttl": DECLARED})
    assert KnowledgeBase().load("my work") == []
