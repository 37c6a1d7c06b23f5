"""From a plain-text extract to paragraphs of prose."""

import re

# A formula comes as indented lines of symbols, then as TeX, and then the sentence goes on.
_FORMULA = re.compile(r"\n  \n((?:(?:    .*)?\n)+)(?:  \n?)?")
_TEX = re.compile(r"\{\\(?:display|text|script)style\b(.*)")
_HEADING = re.compile(r"(={2,6}) *(.*?) *\1")
_BACK_MATTER = frozenset(
    re.split(
        r",\s+",
        """see also, references, notes, footnotes, citations, sources, bibliography,
        further reading, external links, works cited, notes and references, references and notes,
        general references, explanatory notes, related pages, other websites,
        siehe auch, literatur, weblinks, einzelnachweise, anmerkungen,
        voir aussi, notes et références, références, bibliographie, liens externes, annexes,
        véase también, referencias, notas, bibliografía, enlaces externos,
        ver também, referências, ligações externas, bibliografia,
        note, voci correlate, altri progetti, collegamenti esterni,
        zie ook, externe links, bronnen, zobacz też, przypisy, linki zewnętrzne,
        см. также, примечания, литература, ссылки,
        関連項目, 脚注, 参考文献, 外部リンク, 参见, 外部链接""",
    )
)


def clean(extract: str) -> str:
    """The article without headings, formulas and back matter; a blank line between paragraphs."""
    paragraphs = []
    dropped_level = 0
    for line in _FORMULA.sub(_symbol, extract + "\n").split("\n"):
        if heading := _HEADING.fullmatch(line.strip()):
            level = len(heading[1])
            if not 0 < dropped_level < level:
                dropped_level = level if heading[2].casefold() in _BACK_MATTER else 0
        elif not dropped_level and re.search(r"[^\W\d]{2}", text := _without_tex(line)):
            paragraphs.append(" ".join(text.split()) + "\n")
    return "\n".join(paragraphs)


def _symbol(formula: re.Match[str]) -> str:
    """A lone letter is part of the sentence, as in "an n-dimensional space"."""
    tex = _TEX.search(formula[1])
    if tex is None:  # Indented text that is no formula.
        return "\n"
    inside = tex[1].strip(" }")
    return inside if len(inside) == 1 else " "


def _without_tex(line: str) -> str:
    """Drop the TeX that some formulas leave inside a line, up to its matching brace."""
    while tex := _TEX.search(line):
        depth, end = 0, len(line)
        for brace in re.finditer(r"\\.|[{}]", tex[0]):
            depth += (brace[0] == "{") - (brace[0] == "}")
            if not depth:
                end = tex.start() + brace.end()
                break
        line = line[: tex.start()] + line[end:]
    return line
