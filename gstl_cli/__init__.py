"""Find the everyday words that mean something else in a domain's text.

The Python API is in `gstl_cli.api`, and each of its names is offered here too.
"""

from typing import TYPE_CHECKING

__version__ = "0.1.0"

if TYPE_CHECKING:
    from gstl_cli.api import *  # noqa: F403
else:
    # The command line imports this package too, and must not wait for numpy and scipy.
    def __getattr__(name):
        from importlib import import_module, util

        # `from gstl_cli import corpus` asks here before it looks for the submodule.
        if name == "__all__" or (name[:1] != "_" and not util.find_spec(f"{__name__}.{name}")):
            api = import_module("gstl_cli.api")
            if name in ("__all__", *api.__all__):
                return getattr(api, name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return [*globals(), *__getattr__("__all__")]
