"""The program to which each module adds its commands."""

from typer import Typer

app = Typer(
    help="Reason over English, TimeML and RDF/OWL, with the source lines behind every answer.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
