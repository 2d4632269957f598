"""The program to which each module adds its commands."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any, TypeVar

from typer import Exit, Option, Typer
from typer.core import TyperArgument, TyperCommand, TyperGroup

from reasoner.cli.examples import EXAMPLES, FIRST_STEPS, Example
from reasoner.cli.progress import progress
from reasoner.cli.terminal import harmless, show, with_progress
from reasoner.watching import watching

_Function = TypeVar("_Function", bound=Callable[..., Any])


# The types of contexts and formatters are private to Typer, hence `Any`.
class _Command(TyperCommand):
    # Typer's releases each spell an argument in their own way, some with its Python type.
    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return ["[OPTIONS]", *map(_spelt, self._arguments)]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        options = (each for each in self.get_params(ctx) if not isinstance(each, TyperArgument))
        sections = {
            "Arguments": [(_spelt(each), each.help or "") for each in self._arguments],
            "Options": [*filter(None, (each.get_help_record(ctx) for each in options))],
        }
        for heading, rows in sections.items():
            if rows:
                with formatter.section(heading):
                    formatter.write_dl(rows)

    def format_epilog(self, ctx: Any, formatter: Any) -> None:
        _write_examples(EXAMPLES[str(self.name)], formatter)

    def invoke(self, ctx: Any) -> Any:
        with progress.task("working"), watching(with_progress):
            return super().invoke(ctx)

    @property
    def _arguments(self) -> list[TyperArgument]:
        return [each for each in self.params if isinstance(each, TyperArgument)]


class _Commands(TyperGroup):
    def format_epilog(self, ctx: Any, formatter: Any) -> None:
        _write_examples(FIRST_STEPS, formatter)

    def list_commands(self, ctx: Any) -> list[str]:
        return sorted(self.commands, key=[*EXAMPLES].index)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        with _harmless_usage_errors():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        with _harmless_usage_errors():
            return super().invoke(ctx)


class _Program(Typer):
    def command(self, name: str | None = None, **settings: Any) -> Callable[[_Function], _Function]:
        return super().command(name, cls=_Command, **settings)


@contextmanager
def _harmless_usage_errors() -> Iterator[None]:
    """Typer prints these itself, and quotes arguments, which a glob takes from files' names."""
    try:
        yield
    except Exception as error:
        if isinstance(message := vars(error).get("message"), str):
            vars(error)["message"] = harmless(message)
        raise


def _spelt(argument: TyperArgument) -> str:
    name = (argument.metavar or str(argument.name).upper()).strip("[].")
    return (name if argument.required else f"[{name}]") + "..." * (argument.nargs != 1)


def _write_examples(examples: Iterable[Example], formatter: Any) -> None:
    with formatter.section("Examples"):
        # Written raw, since a command that was wrapped could not be pasted.
        blocks = (f"  # {each.purpose}\n  reasoner {each.command}\n" for each in examples)
        formatter.write("\n".join(blocks))


def _show_version(is_wanted: bool) -> None:
    if is_wanted:
        from reasoner import __version__

        show(f"reasoner {__version__}")
        raise Exit


app = _Program(
    cls=_Commands,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


@app.callback()
def _options(
    version: Annotated[
        bool, Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Reason over English, UCCA, TimeML and RDF/OWL, with the source lines behind every answer."""
