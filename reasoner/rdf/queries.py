"""Checks that a SPARQL query only reads, and reads only what is here."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import accumulate, count

import pyoxigraph

from reasoner.errors import InputError, LimitError
from reasoner.rdf.terms import Term

# Oxigraph recurses over brackets and over chains of operators, and crashes if its stack runs out.
MAX_NESTING = 64
MAX_OPERATORS = 1000
MAX_QUERY_LENGTH = 1_000_000

_ERROR = re.compile(r"error at (\d+):(\d+): (.*)", re.DOTALL)
_LONGEST_HINT = 80
_SENTENCE = re.compile(r"(?:^expected(?: one of)?|,) (?!one of)([A-Z]\w+(?: [\w*-]+){2,})(?=,|$)")
_TOKEN = re.compile(
    r"""(?P<bracket> [(){}\[\]] )
      | (?P<operator> [-+*/|&!.;,] | \b(?:bind|filter|graph|minus|optional|union|values)\b )
      | "(?:[^"\\\n]|\\.)*+" | '(?:[^'\\\n]|\\.)*+' | <[^<>\s]*+> | \#.* | \\.
      | :[\w-]++ | \d\.\d""",
    re.VERBOSE | re.IGNORECASE,
)
_SELECT_ALL = re.compile(
    r"""(?: \s | \#[^\r\n]*+ | (?: base | prefix \s* [\w.-]*: ) \s* <[^<>\s]*+> )*+
        select \s* (?: distinct | reduced )? \s* \*""",
    re.VERBOSE | re.IGNORECASE,
)
_VARIABLE = re.compile(r"[?$](\w+)")
_DEPTH_CHANGE = dict.fromkeys("([{", 1) | dict.fromkeys(")]}", -1)


class Query:
    """A query that is known to be valid and to call no service."""

    def __init__(self, text: str, prefixes: Mapping[str, str], file: str) -> None:
        self.text = text
        self._prefixes = prefixes
        self._file = file
        self._check_size()
        # A valid query runs as soon as it is parsed, so SERVICE is masked for the syntax check.
        if error := self._syntax_error_without("service"):
            raise self._explain(error)

    def uses(self, keyword: str) -> bool:
        """Whether a word occurs as a keyword, not just in a name, a string or a comment."""
        present = _spellings(keyword).search(self.text)
        return bool(present and self._syntax_error_without("service", keyword))

    def check_dataset(self, graphs: Collection[Term], chosen: Iterable[Term] = ()) -> None:
        """Refuse a FROM, or a graph chosen beside the query, that is not among `graphs`."""
        for graph in (*chosen, *(self._dataset() if self.uses("from") else ())):
            if graph not in graphs:
                message = f"FROM {graph} is refused: it is not a source, and nothing is fetched"
                raise InputError(message, file=self._file)

    def with_ordered_columns(self) -> str:
        """Spell out a `SELECT *` in order of first mention. Oxigraph's order is alphabetical."""
        if not (head := _SELECT_ALL.match(self.text)):
            return self.text
        rest = self.text[head.end() :]
        rows = pyoxigraph.Store().query(self.text, prefixes=dict(self._prefixes))
        assert isinstance(rows, pyoxigraph.QuerySolutions)
        mentions = _VARIABLE.findall(_TOKEN.sub(" ", rest))
        places = {name: place for place, name in enumerate(dict.fromkeys(mentions))}
        columns = sorted(rows.variables, key=lambda each: places.get(each.value, len(places)))
        return f"{head[0][:-1]} {' '.join(map(str, columns)) or '*'} {rest}"

    def _check_size(self) -> None:
        if len(self.text) > MAX_QUERY_LENGTH:
            message = f"the query is longer than {MAX_QUERY_LENGTH:,} characters"
            raise LimitError(message, file=self._file)
        tokens = _TOKEN.findall(self.text)
        if (
            sum(bool(operator) or bracket in ("{", "[") for bracket, operator in tokens)
            > MAX_OPERATORS
        ):
            message = f"the query has more than {MAX_OPERATORS:,} patterns and operators"
            raise LimitError(f"{message}; list long data with VALUES", file=self._file)
        depths = accumulate(_DEPTH_CHANGE.get(bracket, 0) for bracket, _ in tokens)
        if max(depths, default=0) > MAX_NESTING:
            raise LimitError(f"the query nests more than {MAX_NESTING} deep", file=self._file)

    def _syntax_error_without(self, *keywords: str) -> SyntaxError | None:
        """Parse the query with some words misspelt, which breaks it only if they are keywords.

        This asks the very parser that will run the query. Any other could disagree with it over
        where a comment, a string or a name ends, and so overlook a keyword.
        """
        text, prefixes = self.text, dict(self._prefixes)
        for keyword in keywords:
            pattern = _spellings(keyword)
            taken = " ".join([text, *prefixes]).lower()
            ending = next(end for end in _endings() if keyword[:-1] + end not in taken)
            text = pattern.sub(rf"\g<stem>{ending}", text)
            prefixes = {
                pattern.sub(rf"\g<stem>{ending}", prefix): namespace
                for prefix, namespace in prefixes.items()
            }
        try:
            pyoxigraph.Store().query(text, prefixes=prefixes)
        except SyntaxError as error:
            return error
        except RuntimeError:
            pass  # valid, though it cannot be evaluated; running it will say why
        return None

    def _explain(self, error: SyntaxError) -> InputError:
        from pyparsing import ParseException
        from rdflib.plugins.sparql.parser import parseQuery, parseUpdate

        # Only the wording depends on this second parser: the query is refused in any case.
        for parse, node, refusal in (
            (parseUpdate, "request", "updates are refused: queries only read"),
            (parseQuery, "ServiceGraphPattern", "SERVICE is refused: nothing is fetched"),
        ):
            try:
                if _has_node(parse(self.text), node):
                    return InputError(refusal, file=self._file)
            except (ParseException, RecursionError, ValueError):
                continue
        if not (place := _ERROR.match(error.msg)):
            return InputError(f"not valid SPARQL: {error.msg}", file=self._file)
        line, column, hint = int(place[1]), int(place[2]), _hint(place[3])
        return InputError(
            f"not valid SPARQL: {hint}" if hint else "not valid SPARQL",
            file=self._file,
            line=line,
            column=column,
            text=self.text.split("\n")[line - 1],
        )

    def _dataset(self) -> Iterator[Term]:
        from pyparsing import ParseException
        from rdflib import URIRef
        from rdflib.plugins.sparql.parser import parseQuery

        try:
            declarations, query = parseQuery(self.text)
        except (ParseException, RecursionError, ValueError):
            message = "FROM can be used only in standard SPARQL 1.1"
            raise InputError(message, file=self._file) from None
        prefixes = dict(self._prefixes)
        prefixes |= {d.prefix or "": str(d.iri) for d in declarations if d.name == "PrefixDecl"}
        for clause in query.datasetClause or ():
            name = clause.named if clause.default is None else clause.default
            if not isinstance(name, URIRef):
                name = prefixes[name.prefix or ""] + (name.localname or "")
            yield f"<{name}>"


def _hint(expected: str) -> str | None:
    """What is of use in Oxigraph's list of expected tokens, where it also puts its complaints."""
    expected = " ".join(expected.split())
    if "prefix not found" in expected.lower():
        return "a prefix is not declared"
    if sentence := _SENTENCE.search(expected):
        return sentence[1].replace("is unbound", "is neither grouped nor aggregated")
    return None if "[_]" in expected or len(expected) > _LONGEST_HINT else expected


def _spellings(keyword: str) -> re.Pattern[str]:
    """Match a word in any case, and with any of its letters written as an escape."""
    letters = [
        rf"(?:{letter}|\\u0+(?:{ord(letter):x}|{ord(letter.upper()):x}))" for letter in keyword
    ]
    return re.compile(f"(?P<stem>{''.join(letters[:-1])}){letters[-1]}", re.IGNORECASE | re.ASCII)


def _endings() -> Iterator[str]:
    """Single letters come first, since they leave the columns of errors as they were."""
    yield from "qxzjkvw"
    yield from (f"q{number}" for number in count())


def _has_node(tree: object, name: str) -> bool:
    from pyparsing import ParseResults
    from rdflib.plugins.sparql.parserutils import CompValue

    if isinstance(tree, CompValue):
        return name == tree.name or name in tree or _has_node(list(tree.values()), name)
    return isinstance(tree, list | ParseResults) and any(_has_node(part, name) for part in tree)
