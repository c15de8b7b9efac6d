from click.testing import CliRunner

from fd.cli.main import main


def tool(*arguments, **options):
    return CliRunner().invoke(main, [str(a) for a in arguments], catch_exceptions=False, **options)
