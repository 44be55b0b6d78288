import random
import re

import pytest
from latex2mathml import commands

from boundary_lab.formulas import typeset
from boundary_lab.refusal import Refusal

TAGS = {
    *("mi", "mn", "mo", "mtext", "mspace", "mrow", "mstyle", "mpadded", "mphantom", "mfrac"),
    *("msqrt", "mroot", "msub", "msup", "msubsup", "munder", "mover", "munderover"),
    *("mtable", "mtr", "mtd"),
}
ATTRIBUTES = {
    *("accent", "class", "columnalign", "depth", "displaystyle", "form", "height", "linethickness"),
    *("lspace", "mathcolor", "mathvariant", "maxsize", "minsize", "movablelimits", "rspace"),
    *("scriptlevel", "stretchy", "symmetric", "width"),
}


def outline(node):
    """A space is _, and a row is only its items."""
    if node.tag == "mspace":
        return "_"
    inner = [outline(child) for child in node.children]
    if not inner or node.tag == "mrow":
        return node.text + "".join(inner)
    return f"{node.tag}[{' '.join(inner)}]"


def elements(nodes):
    for node in nodes:
        yield node
        yield from elements(node.children)


@pytest.mark.parametrize(
    ("latex", "pieces"),
    [
        ("a - b = -1", ["a_−_", "b_=_", "−1"]),
        (r"\|x\| |y|, (-z)", ["‖x‖|y|,_(−z)"]),
        (r"\mathbf{w}^\top \mathbf{x1}", ["msup[𝐰 ⊤]𝐱𝟏"]),
        (r"\boldsymbol{\mu\Sigma\epsilon} \mathbb{RE} \mathcal{LN}", ["𝝁𝚺𝝐ℝ𝔼ℒ𝒩"]),
        (r"2 \exp(x) \ln y", ["2_exp(x)_ln_y"]),
        (r"\sum_{i=1}^n x", ["munderover[∑ i=1 n]_x"]),
        (r"\arg\max_k g", ["munder[arg\u2009max k]_g"]),
        (r"\operatorname{soft\,max} z", ["soft_max_z"]),
        (r"f'_1 g'", ["msub[mpadded[f] 1]′g′"]),
        (r"5% + 5\%", ["5%_+_", "5%"]),
        (r"\big\| x \not= y", ["‖x_≠_", "y"]),
        (r"\binom{n}{k}^2", ["msup[(mfrac[n k]) 2]"]),
        (r"\begin{pmatrix} a \\ b \end{pmatrix}^T", ["msup[(mtable[mtr[mtd[a]] mtr[mtd[b]]]) T]"]),
        (r"\begin{aligned} a &= b \end{aligned}", ["mtable[mtr[mtd[a] mtd[ _ = _ b]]]"]),
        (r"\text{<b>&lt;&#x41;&#xD800;\%}", ["<b>&lt;&#x41;&#xD800;%"]),
    ],
)
def test_a_formula_is_set_as_tex_would(latex, pieces):
    assert [outline(piece) for piece in typeset(latex)] == pieces


@pytest.mark.parametrize("mark", ["widehat", "widetilde"])
def test_an_accent_spans_several_letters_and_sits_on_one(mark):
    several, one = (typeset(rf"\{mark}{{{base}}}")[0].children[0] for base in ("xy", "x"))
    assert (several.attributes, outline(several)) == ({"class": mark}, "xy")
    assert one.tag == "mover"


def test_roman_letters_and_greek_capitals_are_upright():
    letters = [one for one in elements(typeset(r"\mathrm{d} x \Sigma \sigma")) if one.text]
    assert [one.text for one in letters if one.attributes] == ["d", "Σ"]


@pytest.mark.parametrize(
    ("latex", "cause"),
    [
        (r"\alfa", r"\alfa is not a known command"),
        (r"\frac{1}", "lacks an argument"),
        (r"{\hat}x", "lacks an argument"),
        (r"\sqrt", "lacks an argument"),
        (r"\sqrt{x", "not closed"),
        ("x}", "has no {"),
        ("x^", "nothing follows"),
        ("x_1_2", "two subscripts"),
        (r"\left( x", r"needs a \right"),
        (r"\begin{table} x \end{table}", "no environment"),
        ("a & b", "needs an environment"),
        (r"a \\ b", "needs an environment"),
        (" ", "empty"),
        (r"\href{page.html}{x}", r"\href is not supported"),
        (r"\style{position:fixed}{x}", r"\style is not supported"),
        (r"\class{popup}{x}", r"\class is not supported"),
        (r"\rule{900em}{900em}", r"\rule is not supported"),
        (r"\hspace{900em}", "wider than 10em"),
        (r"\def\a{\a\a}\a", r"\def is not supported"),
        (r"\hbox{$\newcommand\a x$}", r"\newcommand is not supported"),
        (r"\sideset{_a}{_b}" * 50 + "x", r"\sideset is not supported"),
        ("{" * 50 + "x" + "}" * 50, "nested too deeply"),
        ("{" * 500 + "}" * 500, "nested too deeply"),
        ("x" * 1001, "longer than 1,000"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_read_has_a_cause(latex, cause):
    with pytest.raises(Refusal, match=re.escape(cause)):
        typeset(latex)


def test_any_mix_of_commands_gives_harmless_elements_or_a_cause():
    names = [one for one in vars(commands).values() if isinstance(one, str) and "\\" in one]
    names += [*commands.CONVERSION_MAP, r"\begin{array}", r"\end{array}"]
    arguments = ["{x}", "{a+b}", "{999em}", "{url(a);b:c}", "{}", "(", "|", "^", "_", "'", "&", "2"]
    choose, read = random.Random(0).choice, 0
    for _ in range(3000):
        latex = "".join(f"{choose(names)} {choose(arguments)}{choose(arguments)}" for _ in range(2))
        try:
            pieces = typeset(latex)
        except Refusal:
            continue
        read += 1
        for element in elements(pieces):
            assert element.tag in TAGS, latex
            assert element.attributes.keys() <= ATTRIBUTES, latex
            for value in element.attributes.values():
                assert re.fullmatch(r"[a-z]+|\d(\.\d+)?(em|px)?", value), latex
    assert read > 300


def test_one_bad_formula_spoils_no_other(ask):
    bad, good = ask("formulas", {"formulas": [r"\alfa", "x"]})["formulas"]
    assert bad == {"pieces": None, "problem": r"\alfa is not a known command"}
    letter = {"tag": "mi", "attributes": {}, "children": [], "text": "x"}
    assert good["pieces"][0]["children"] == [letter]


@pytest.mark.parametrize("formulas", [["x"] * 1001, ["x" * 1000] * 51])
def test_a_request_past_a_limit_is_refused(client, formulas):
    response = client.post("/api/v1/formulas", json={"formulas": formulas})
    assert (response.status_code, response.json()["field"]) == (422, "formulas")
