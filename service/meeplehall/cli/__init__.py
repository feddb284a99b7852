"""The `meeplehall` command. Each subcommand imports what it needs only when it runs."""

import click

from meeplehall.cli.arena import arena
from meeplehall.cli.serve import serve
from meeplehall.cli.worker import worker


@click.group(commands=[serve, worker, arena], context_settings={"max_content_width": 100})
@click.version_option(package_name="meeplehall")
def main() -> None:
    """Parade and Carcassonne over GraphQL."""


@main.command()
def schema() -> None:
    """Print the GraphQL schema."""
    from meeplehall.api.schema import SCHEMA

    click.echo(SCHEMA.as_str())
