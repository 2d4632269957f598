import random
from xml.etree import ElementTree

from reasoner.formats.ucca.brackets import parse
from reasoner.ucca import Passage
from reasoner.ucca.drawing import svg


def shapes(drawing, tag, kind):
    found = ElementTree.fromstring(drawing).iterfind(f".//{{*}}{tag}")
    return [each for each in found if kind in each.get("class", "").split()]


def words(drawing, kind):
    return [each.text for each in shapes(drawing, "text", kind)]


def test_tokens_labels_remote_edges_and_implicit_units_are_shown():
    passage = parse("[H [A Omar] [P|D left]] [L and] [H [A* Omar] [P ate] [A]] [U .]")
    drawing = passage._repr_svg_()
    assert words(drawing, "token") == ["Omar", "left", "and", "ate", "."]
    assert sorted(words(drawing, "label")) == ["A", "A", "A", "H", "H", "L", "P", "P|D", "U"]
    assert words(drawing, "unsaid") == ["(Omar)", "(implicit)"]
    assert len(shapes(drawing, "path", "remote")) == 2


def test_a_unit_is_drawn_alone_with_its_gaps():
    passage = parse("[H [A Lea] [P=p gave] [A it] [+p up]]")
    drawing = passage.scenes[0].main_relation._repr_svg_()
    assert words(drawing, "token") == ["gave", "up"]
    assert words(drawing, "unsaid") == ["…"]


def test_the_members_of_a_linkage_share_its_number():
    passage = parse("[H [P Stop]] [L or] [H [P go]]")
    linkage = passage.add_unit(None)
    linkage.kind = "LKG"
    for label, unit in zip(["LA", "LR", "LA"], passage.root.children(), strict=True):
        passage.add_edge(linkage, unit, label)
    assert sorted(words(svg(passage), "linkage")) == ["LA1", "LA1", "LR1"]


def test_rows_break_only_between_top_level_units():
    drawing = svg(parse("[H [A Omar] [P left] [D quietly]] [U .] " * 30))
    assert int(ElementTree.fromstring(drawing).get("width")) <= 1080
    tokens = shapes(drawing, "text", "token")
    firsts = {each.get("y"): each.text for each in reversed(tokens)}
    assert len(firsts) > 1
    assert set(firsts.values()) == {"Omar"}


def test_text_stays_text():
    passage = Passage("</title><script>")
    token = passage.add_token("<script>&\x00\u202e\ud800")
    passage.add_unit(passage.root, '"><script>', tokens=[token]).id = "<script>"
    drawing = svg(passage)
    assert "<script" not in drawing
    assert words(drawing, "token") == ["<script>&\ufffd\ufffd\ufffd"]


def test_any_graph_shows_each_token_once_and_every_edge():
    rng = random.Random(0)
    for _ in range(200):
        passage = Passage("1")
        tokens = [passage.add_token(f"{n}" * 30) for n in range(rng.randrange(9))]
        units = [passage.add_unit(None) for _ in range(rng.randrange(7))]
        for _ in range(rng.randrange(15) if units else 0):
            parent, child = rng.choice(units), rng.choice(units + tokens)
            passage.add_edge(parent, child, "A", is_remote=rng.random() < 0.2)
        drawing = svg(passage)
        assert words(drawing, "token") == [token.text for token in tokens]
        assert len(words(drawing, "label")) == len(passage.edges)


def test_a_very_deep_passage_is_drawn():
    passage = Passage("deep")
    unit = passage.root
    for _ in range(5000):
        unit = passage.add_unit(unit, "A", tokens=[passage.add_token("so")])
    assert len(words(svg(passage), "label")) == 5000
