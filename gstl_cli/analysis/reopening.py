"""Getting back the proxy that a stored fit was made with."""

from pathlib import Path

from gstl_cli.analysis.result import Analysis
from gstl_cli.proxy.loading import open_proxy
from gstl_cli.proxy.proxy import Proxy
from gstl_cli.runtime.errors import InputError


def reopen_proxy(analysis: Analysis, name: str | Path | None = None) -> Proxy:
    """Open the fit's proxy, under `name` if it has moved, and refuse any other vectors."""
    try:
        proxy = open_proxy(name or analysis.proxy_name)
    except InputError as error:
        if (
            name
            or not Path(analysis.proxy_name).is_absolute()
            or Path(analysis.proxy_name).exists()
        ):
            raise
        raise InputError(
            f"{analysis.proxy_name}: the fit's proxy is no longer there. "
            "Give its new place with --proxy."
        ) from error
    if proxy.fingerprint != analysis.proxy_fingerprint:
        raise InputError(
            f"{proxy.name}: these are not the vectors that the fit was made with. "
            "Name those with --proxy, or run 'gstl fit' again."
        )
    return proxy
