import gzip
import textwrap

import pytest


def lines_of(documents):
    """The line on which each word is said to stand."""
    return {
        word: document.line + number
        for document in documents
        for number, line in enumerate(document.text.split("\n"))
        for word in line.split()
    }


@pytest.mark.parametrize("name", ["a.md", "A.MARKDOWN.gz"])
def test_markdown_counts_as_the_clean_file(counts, paragraphs, expected, name):
    blocks = ["---\ntitle: Metadata here\n---"]
    for number, paragraph in enumerate(paragraphs):
        text = (
            paragraph.replace("premium", "**premium**")
            .replace("strike", '[strike](https://example.org/target "tooltip")')
            .replace("writer", "[writer][label]")
            .replace("delta", "`delta`")
            .replace("holder", "<em>holder</em>![picture](figure.png)")
        )
        blocks.append(["", "> ", "- ", "1. ", "## "][number % 5] + text)
    blocks += [
        "```python\nfenced = code\n\nmore = code\n```",
        "    indented code",
        "<!-- a comment -->",
        "<script>\nlet script\n\nlet again\n</script>",
        "$$\n\\frac{formula}{here}\n$$",
        "[label]: https://example.org/reference",
    ]
    content = "\n\n".join(blocks).encode()
    assert counts(name, gzip.compress(content) if name.endswith("gz") else content) == expected


@pytest.mark.parametrize("name", ["a.html", "no-suffix"])
@pytest.mark.parametrize("width", [60, 10_000])
def test_html_counts_as_the_clean_file(counts, paragraphs, expected, name, width):
    body = "".join(
        "<p class=lead>"
        + textwrap.fill(paragraph, width, break_on_hyphens=False)
        .replace("\n", "\n\n   ")
        .replace("premium", "<b>prem</b>ium<sup>note</sup>")
        .replace("strike", '<a href="/target" title="a > b">strike</a>')
        .replace(" stock ", "<br/>stock&nbsp;")
        .replace("é", "&eacute;")
        for paragraph in paragraphs
    )
    page = f"""<!DOCTYPE html><html><head><title>Tab title</title><style>p {{ color: red }}</style>
        <script>if (a < b) write("<p>script</p>")</script><body><nav><ul><li>Home<li>Us</ul></nav>
        <div role="navigation"><div>Menu</div>Links</div><div style="display: none">Hidden</div>
        <input hidden><!-- a comment -->{body}<pre><code>some code</code></pre>
        <footer>Copyright notice</footer>"""
    assert counts(name, page) == expected


def test_markdown_keeps_lines_and_parts_its_blocks(read):
    text = "---\na: b\n---\n# Head\nfirst\nsecond\n```\ncode\n```\n- one\n- two\n\n"
    documents = read("a.md", text + "| left | right |\n|--|--|\n| cell | |\n\n<div>\nraw\n</div>")
    assert [(d.line, d.text, d.continues) for d in documents] == [
        (4, "Head", False),
        (5, "first\nsecond", True),
        (10, "one", True),
        (11, "two", True),
        (13, "left", True),
        (13, "right", True),
        (15, "cell", True),
        (18, "raw", True),
    ]


def test_a_rule_at_the_top_is_not_front_matter(read):
    assert [d.text for d in read("a.md", "---\nKeep this.\n\n---\nAnd this.")] == [
        "Keep this.",
        "And this.",
    ]


def test_html_keeps_lines(read):
    page = "<h1>Head</h1><p>\none\n<a\nhref=x>two</a> three four\n\n\nfive six seven<br><br>eight"
    documents = read("a.html", page)
    assert [" ".join(d.text.split()) for d in documents] == [
        "Head",
        "one two three four five six seven",
        "eight",
    ]
    lines = lines_of(documents)
    assert [lines[word] for word in ("Head", "one", "four", "seven", "eight")] == [1, 2, 4, 7, 7]


def test_an_unclosed_element_does_not_swallow_the_page(read):
    page = "<div><nav>Menu</div><p>One<sup>1</p><p>Two<sup>2<p>Three"
    assert [document.text for document in read("a.html", page)] == ["One", "Two", "Three"]


def test_a_txt_file_is_plain_whatever_it_holds(read):
    for text in ("<html>tags</html>", '{"text": "record"}\n'):
        assert [document.text for document in read("a.txt", text)] == [text]
